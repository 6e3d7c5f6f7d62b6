-- Les fonctions de l'élève. Elles tournent à part, et seuls leurs résultats reviennent.
local eleve = play("calcul"):module()

-- Pour le barème, l'étiquette "rough" est le premier niveau, et "robust" le dernier.
test("elle double", function()
  expect(eleve.double(4), 8)
end, { "rough" })

test("n'importe quel nombre", function()
  expect(eleve.double(0), 0)
  expect(eleve.double(-1.5), -3)
end)
