//! Corners where the sandbox must give what `lua5.4` gives, and the order of `pairs`.

use crate::support::{check, script};

#[test]
fn a_number_is_read_as_far_as_it_goes_and_no_further() {
    check(
        "for _, line in ipairs { '12+7', '12-5', ' -1.5e+2x', '0x1p4e', '.5.5', '12ab', '1e', 'e1', '--1', '' } do
          assert(io.open('n.txt', 'w')):write(line):close()
          local file <close> = assert(io.open 'n.txt')
          print(file:read 'n', file:read 'a' .. '|')
        end",
        "12 +7|\n12 -5|\n-150.0 x|\n16.0 e|\n0.5 .5|\n12 ab|\nnil |\nnil e1|\nnil -1|\nnil |",
    );
}

#[test]
fn a_coroutine_that_is_not_suspended_cannot_be_resumed() {
    check(
        "local co, wrapped
        co = coroutine.create(function()
          print(coroutine.resume(co, 1, 2))
          print(coroutine.resume(coroutine.create(function() return coroutine.resume(co) end)))
        end)
        coroutine.resume(co)
        print(coroutine.resume(co))
        wrapped = coroutine.wrap(function()
          print((select(2, pcall(wrapped)):match 'cannot.*'))
          print((select(2, pcall(coroutine.wrap(function() wrapped() end))):match 'cannot.*'))
        end)
        wrapped()",
        "false cannot resume non-suspended coroutine\ntrue false cannot resume non-suspended coroutine\n\
        false cannot resume dead coroutine\ncannot resume non-suspended coroutine\ncannot resume non-suspended coroutine",
    );
}

#[test]
fn an_error_in_a_close_handler_replaces_that_of_a_wrapped_coroutine() {
    check(
        "for _, handler in ipairs { function() error('second', 0) end, function() end } do
          print(pcall(coroutine.wrap(function()
            local _ <close> = setmetatable({}, { __close = handler })
            error('first', 0)
          end)))
        end",
        "false second\nfalse first",
    );
}

#[test]
fn load_heeds_its_mode_and_randomseed_returns_the_seed() {
    check(
        "print(load('return 1', 'x', 'b') == nil, load('return 1', 'x', 'bt')(), load('\\27Lua', 'x', 'b') == nil)
        print(math.randomseed(5))",
        "true 1 true\n5 0",
    );
}

#[test]
fn a_long_text_is_cut_like_a_short_one() {
    check(
        "for _, piece in ipairs { 'ab', 'é€a😀', 'e\\u{301}x' } do
          local long = piece:rep(200)
          local all = text.chars(long)
          assert(text.len(long) == #all)
          for first = -#all - 2, #all + 2, 7 do
            for _, last in ipairs { first, first + 40, -1, 0, math.maxinteger, math.mininteger } do
              local from, to = first < 0 and #all + 1 + first or first, last < 0 and #all + 1 + last or last
              assert(text.sub(long, first, last) == table.concat(all, '', math.max(from, 1), math.min(to, #all)))
            end
          end
        end
        print(text.sub(12345, 2, 3))",
        "23",
    );
}

#[test]
fn objects_as_keys_and_as_text_are_the_same_in_every_run() {
    let source = "local set = {}
        for _, key in ipairs { {}, {}, {}, function() end, coroutine.create(print), print, next, math.abs, gfx.rect } do set[key] = true end
        for key in pairs(set) do print(key) end";
    let printed = script(source).ok();
    assert_eq!(printed.lines().collect::<std::collections::BTreeSet<_>>().len(), 9, "{printed}");
    assert_eq!(script(source).ok(), printed);
}
