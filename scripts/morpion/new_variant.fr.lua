-- Ta variante du Morpion.
-- Enregistre ce fichier pendant que tu joues : le jeu change aussitôt.
-- Les lignes qui commencent par deux tirets sont des commentaires.
-- Lua les saute.

local variante = variant {
  title = "{title}",
  about = "Le centre est fermé au début.",
  -- Ces réglages apparaissent dans l'écran Réglages.
  settings = { coups = { default = 2, min = 0, max = 8 } },
  -- Ce que lit le joueur quand tu refuses une case.
  reasons = { ferme = "Pas le centre, pas encore !" },
}

-- Chaque fonction ci-dessous est un « hook » :
-- le jeu l'appelle au bon moment.
-- L'ordinateur essaie ses coups avec tes hooks :
-- il suit donc tes règles, lui aussi.

-- Refuse une case. position[1] est sa ligne, position[2] sa colonne.
-- Essaie d'en fermer une autre, et enregistre.
function variante:refuse(match, position)
  if match.turns_played >= self.settings.coups then return end
  if position[1] == 2 and position[2] == 2 then return "ferme" end
end

-- Dessine sous les symboles, sur un plateau de 300 sur 300.
-- Essaie une autre couleur, comme "rose".
function variante:draw_background(match)
  if match.turns_played >= self.settings.coups then return end
  gfx.rect(120, 144, 60, 12, "rouge", { radius = 6 })
end

-- D'autres idées. Pour en activer une, enlève les deux tirets
-- au début de chacune de ses lignes.

-- function variante:turn_ended(match, position)
--   -- Deux coins opposés gagnent.
--   local plateau = match.plateau
--   local joueur = match.current
--   if plateau[1][1] == joueur and plateau[3][3] == joueur then
--     match:finish(joueur)
--   end
-- end

-- function variante:panel(match, ui)
--   ui.label("Coups : " .. match.turns_played)
-- end

-- Les autres hooks : started, turn_started, winner, next_player, tick,
-- key, draw_board.
-- docs/morpion.md les décrit tous.
-- self.state est ta mémoire pendant la partie.

return variante
