-- Makes a variant whose hooks all use one answer, which may be nil.
return function(answer)
  local mine = variant {}

  function mine:started(match)
    table.insert(match.started_by, self.name)
  end

  function mine:pick()
    return answer
  end

  function mine:speed(_, speed, factor)
    return answer and speed * factor + answer
  end

  return mine
end
