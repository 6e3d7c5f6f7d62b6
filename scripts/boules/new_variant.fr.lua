-- Ta variante de Boules.
-- Enregistre ce fichier pendant que tu joues : le jeu change aussitôt.
-- Les lignes qui commencent par deux tirets sont des commentaires.
-- Lua les saute.

local variante = variant {
  title = "{title}",
  about = "Les boules sont plus grosses près du centre.",
  -- Ces réglages apparaissent dans l'écran Réglages.
  settings = { bonus = { default = 30, min = 0, max = 100 } },
  -- Ce que lit le joueur quand tu refuses une boule.
  reasons = { coin = "Pas dans un coin !" },
}

-- Chaque fonction ci-dessous est un « hook » :
-- le jeu l'appelle au bon moment.

-- Le rayon de la boule qui va être posée.
-- Essaie `return rayon / 2`, et enregistre.
function variante:radius(match, rayon, coup)
  local plateau = match.board
  local centre = { x = plateau.width / 2, y = plateau.height / 2 }
  local ecart = geom.gap({ x = coup.x, y = coup.y }, centre)
  if ecart < 150 then return rayon + self.settings.bonus end
  return rayon
end

-- Dessine sous les boules. Essaie une autre couleur, comme "rose".
function variante:draw_background(match)
  local x, y = match.board.width / 2, match.board.height / 2
  gfx.circle(x, y, 150, "or", { outline = 2 })
end

-- D'autres idées. Pour en activer une, enlève les deux tirets
-- au début de chacune de ses lignes.

-- function variante:refuse(match, boule)
--   if boule.x < 150 and boule.y < 150 then return "coin" end
-- end

-- function variante:turn_ended(match, resultat)
--   -- self.state est ta mémoire pendant la partie.
--   if resultat.kind == "split" then
--     self.state.coupes = (self.state.coupes or 0) + 1
--   end
-- end

-- function variante:panel(match, ui)
--   ui.label("Coupes : " .. (self.state.coupes or 0))
-- end

-- Les autres hooks : started, turn_started, intercept, check,
-- next_player, score, allied, winners, room, tick, key, wheel,
-- draw_board, visible… docs/variants.md les décrit tous.

return variante
