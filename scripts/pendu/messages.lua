-- What the game says, in the terminal and in the window alike.

local data = require "engine.data"

local messages = {}

messages.QUESTION = { fr = "Propose une lettre :", en = "Guess a letter:" }

---@param count integer
---@return string
function messages.tries_left(count)
  if count <= 0 then return tr { fr = "Il ne reste aucun essai.", en = "No tries left." } end
  if count == 1 then return tr { fr = "Il reste 1 essai.", en = "1 try left." } end
  return tr({ fr = "Il reste %d essais.", en = "%d tries left." }):format(count)
end

---@param letter string
---@return string
function messages.right(letter)
  return tr({ fr = "Oui, le mot contient la lettre %s.", en = "Yes, the word has the letter %s." }):format(letter)
end

---@param letter string
---@return string
function messages.wrong(letter)
  return tr({ fr = "Pas de %s dans ce mot.", en = "No %s in this word." }):format(letter)
end

---@param letter string
---@return string
function messages.repeated(letter)
  return tr({
    fr = "Tu as déjà proposé la lettre %s. Ça ne te coûte rien.",
    en = "You have already tried %s. That costs nothing.",
  }):format(letter)
end

---@return string
function messages.invalid()
  return tr {
    fr = "Il faut une seule lettre, de A à Z. Ça ne te coûte rien.",
    en = "Give a single letter, from A to Z. That costs nothing.",
  }
end

--- For the terminal: the word so far, and the letters tried.
---@param shown string
---@param used table<string, any> # by letter
---@return string
function messages.progress(shown, used)
  local word, tried = "\n" .. table.concat(text.chars(shown), " "), table.concat(data.keys(used), " ")
  if tried == "" then return word end
  return word .. "\n" .. tr { fr = "Lettres proposées : ", en = "Letters tried: " } .. tried
end

--- Hanged or not.
---@param won boolean
---@return string
function messages.verdict(won)
  if won then return tr { fr = "Gagné, tu n'es pas pendu !", en = "You win, you are not hanged!" } end
  return tr { fr = "Perdu, tu es pendu !", en = "You lose, you are hanged!" }
end

---@param word string
---@return string
function messages.answer(word)
  return tr({ fr = "Le mot était %s.", en = "The word was %s." }):format(word)
end

---@param points integer
---@return string
function messages.score(points)
  return tr { fr = "Tu marques ", en = "You score " } .. points .. (points == 1 and " point." or " points.")
end

return messages
