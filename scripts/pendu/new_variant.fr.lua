-- Ta variante du pendu.
-- Enregistre ce fichier pendant que tu joues : le jeu change aussitôt.
-- Les lignes qui commencent par deux tirets sont des commentaires.
-- Lua les saute.

local variante = variant {
  title = "{title}",
  about = "Une lettre est offerte au départ.",
  -- Ces réglages apparaissent dans l'écran Réglages.
  settings = {
    lettre = { default = "E", choices = { "A", "E", "I", "O", "U" } },
  },
}

-- Chaque fonction ci-dessous est un « hook » :
-- le jeu l'appelle au bon moment.

-- Un nouveau mot commence.
-- Essaie d'ajouter `manche:reveal("S")`, puis joue le mot suivant.
function variante:started(manche)
  manche:reveal(self.settings.lettre)
end

-- Ce que lit le joueur sous le clavier. Change le texte, et enregistre.
function variante:notes(manche, notes)
  table.insert(notes, "Lettre offerte : " .. self.settings.lettre)
end

-- D'autres idées. Pour en activer une, enlève les deux tirets
-- au début de chacune de ses lignes.

-- function variante:choose(regles)
--   local mots = { "dragon", "sorcier", "licorne" }
--   return mots[math.random(#mots)]
-- end

-- function variante:guessed(manche, essai)
--   -- Une mauvaise voyelle coûte double.
--   if essai.kind == "wrong" and essai.letter:find("[AEIOU]") then
--     manche:penalize()
--   end
-- end

-- function variante:draw_picture(manche)
--   gfx.circle(366, 56, 25, "rose")
-- end

-- Les autres hooks : intercept, ended, tick, reloaded, panel.
-- docs/pendu.md les décrit tous.

return variante
