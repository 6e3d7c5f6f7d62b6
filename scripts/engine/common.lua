-- Small functions that several of the engine's modules need. Private.

local common = {}

--- `string.format`, for a message in both languages.
---@param message { fr: string, en: string }
---@param ... any
---@return { fr: string, en: string }
function common.format(message, ...)
  return { fr = message.fr:format(...), en = message.en:format(...) }
end

--- A name with its first letter in upper case.
---@param name string
---@return string
function common.capitalised(name)
  return text.upper(text.sub(name, 1, 1)) .. text.sub(name, 2)
end

--- The nearest number to `value` that is between `least` and `most`.
---@param value number
---@param least number
---@param most number
---@return number
function common.clamp(value, least, most)
  return math.max(least, math.min(most, value))
end

local EXIT = {
  __close = function(self, failure)
    self.callback(failure)
  end,
}

--- `local _ <close> = on_exit(callback)` calls `callback` when its block ends. If an error ends it, that is its argument.
---@param callback fun(failure: any)
---@return table
function common.on_exit(callback)
  return setmetatable({ callback = callback }, EXIT)
end

return common
