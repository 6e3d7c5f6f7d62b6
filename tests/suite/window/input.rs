//! Real clicks and drags, keyboards of every layout, and the clipboard.

use crate::support::{Desktop, Project};

#[test]
fn a_resized_or_dense_window_is_drawn_sharp_and_clicks_keep_their_coordinates() {
    let source = "function draw() gfx.rect(100, 100, 100.5, 100, 'red') end function mouse_pressed(x, y) print(x, y); audio.play 'pop' end";
    let files = [
        ("main.lua", source),
        ("main.yaml", "window: { width: 400, height: 300 }"),
        ("dense", "Xft.dpi: 192\n"),
    ];
    let Some(mut desktop) = Desktop::open(Project::with(&files), "1700x1000") else { return };
    desktop.tool("xrdb -nocpp dense");
    desktop.play("main.lua");
    desktop.shows([400.0, 300.0], "red");
    assert_eq!(desktop.picture().dimensions(), (800, 600));
    assert_eq!(desktop.picture()[(401, 300)].0, [0; 3]);
    desktop.xdotool("windowsize WINDOW 1600 900");
    desktop.shows([500.0, 300.0], "red");
    desktop.click([500.0, 600.0]);
    // There is no sound device here, and the game goes on in silence.
    desktop.click([200.0, 0.0]);
    desktop.prints("100.0\t200.0\n0.0\t0.0\n");
    assert_eq!(desktop.err(), "");
}

#[test]
fn an_azerty_keyboard_gives_what_its_keys_say_and_composes_accents() {
    let source = "function key_pressed(key) if #key == 1 then io.write(key, input.down 'key_q' and '@q' or '', ' ') end end
        function text_typed(typed) io.write('<', typed, '>') end function draw() gfx.clear 'red' end";
    let Some(mut desktop) = Desktop::open(Project::with(&[("main.lua", source)]), "900x700") else { return };
    desktop.tool("setxkbmap fr");
    desktop.play("main.lua");
    desktop.shows([5.0, 5.0], "red");
    // By key code: A, é 2, Shift and the same, AltGr and à 0, then ^ e, and ¨ i.
    desktop.xdotool("key 24 11 keydown 50 key 11 keyup 50 keydown 108 key 19 keyup 108 key 34 26 keydown 50 key 34 keyup 50 key 31");
    desktop.prints("<a>a@q <é>2 <2>2 <@>0 <ê>e <ï>i ");
}

#[test]
fn a_drag_goes_on_outside_the_window_and_ends_where_the_button_is_released() {
    let source = "local last
        function draw() gfx.clear 'red' end
        function update()
          local x, y = input.mouse()
          if input.mouse_down() and x ~= last then print('at', x, y) end
          last = x
        end
        function mouse_pressed() print 'down' end
        function mouse_released(x, y) print('up', x, y) end";
    let Some(mut desktop) = Desktop::open(Project::with(&[("main.lua", source)]), "1200x800") else { return };
    desktop.play("main.lua");
    desktop.shows([5.0, 5.0], "red");
    desktop.xdotool("mousedown 1");
    desktop.prints("down");
    // Out, further out, back in, and out again.
    for (x, y) in [(900, 700), (1000, 650), (60, 70), (950, 20)] {
        desktop.xdotool(&format!("mousemove --window WINDOW {x} {y}"));
        desktop.prints(&format!("at\t{x}.0\t{y}.0\n"));
    }
    desktop.xdotool("mouseup 1");
    desktop.prints("at\t950.0\t20.0\nup\t950.0\t20.0\n");
    assert_eq!(desktop.out().matches("up").count(), 1);
}

#[test]
fn keys_clicks_and_the_wheel_arrive_in_the_order_in_which_they_were_made() {
    let source = "local steps = 0
        function update() steps = steps + 1 end
        function draw() gfx.clear 'red' gfx.text(steps, 100, 100) end
        function key_pressed(key) io.write('+', key, ' ') end
        function key_released(key) io.write('-', key, ' ') end
        function mouse_pressed(_, _, button) io.write('+', button, ' ') end
        function mouse_released(_, _, button) io.write('-', button, ' ') end
        function wheel_moved() io.write('wheel ') end";
    let Some(mut desktop) = Desktop::open(Project::with(&[("main.lua", source)]), "900x700") else { return };
    desktop.tool("setxkbmap fr");
    desktop.play("main.lua");
    desktop.shows([5.0, 5.0], "red");
    // By key code: A, é 2, the keypad's End, and " 3. Only X11's own event tells the top row from the keypad.
    let burst = "keydown --delay 0 24 mousedown 1 key --delay 0 11 87 mouseup 1 keyup --delay 0 24 \
        mousedown 4 mouseup 4 key --delay 0 12 ";
    desktop.xdotool(burst.repeat(5).trim());
    desktop.prints(&"+a +left +2 -2 +end -end -left -a wheel +3 -3 ".repeat(5));
}

const ECHO: &str = "function key_pressed(key) io.write('+', key, input.down 'key_w' and '@w' or '', ' ') end
    function key_released(key) if key == 'shift' then io.write '-shift ' end end
    function text_typed(typed) io.write('<', typed, '>') end
    function draw() gfx.clear 'red' end";

fn in_window(source: &str, layout: &str) -> Option<Desktop> {
    let mut desktop = Desktop::open(Project::with(&[("main.lua", source)]), "900x700")?;
    desktop.tool(&format!("setxkbmap {layout}"));
    desktop.play("main.lua");
    desktop.shows([5.0, 5.0], "red");
    Some(desktop)
}

#[test]
fn the_keys_of_other_alphabets_have_their_latin_names_and_type_their_own_letters() {
    let Some(desktop) = in_window(ECHO, "ru") else { return };
    // By key code: where QWERTY has W, [ and Q; then ; and A.
    desktop.xdotool("key 25 34");
    desktop.prints("<ц>+w@w <х>+[ ");
    for (layout, codes, expected) in [("gr", "24 47 38", "<;>+q <ά>+a "), ("tr", "31 47", "<ı>+ı <ş>+ş ")]
    {
        let Some(desktop) = in_window(ECHO, layout) else { return };
        desktop.xdotool(&format!("key {codes}"));
        desktop.prints(expected);
    }
}

#[test]
fn shift_is_down_while_either_is_and_the_keypad_follows_numlock() {
    let Some(desktop) = in_window(ECHO, "us") else { return };
    desktop.xdotool("keydown 50 keydown 62 keyup 50 key 38 keyup 62");
    desktop.prints("+shift +shift <A>+a -shift ");
    // The keypad's 4, 5 and point, then NumLock, and the same again.
    desktop.xdotool("key 83 84 91 77 83 84 91");
    desktop.prints("-shift +left +delete <4>+4 <5>+5 <.>+. ");
}

#[test]
fn text_goes_from_one_window_to_another_through_the_clipboard_on_any_layout() {
    let form = |first: &str| {
        format!(
            "local name = '{first}'
            function draw()
              gfx.clear 'red'
              local typed = ui.field(name, {{ focus = true }})
              if typed ~= name then print('now <' .. typed .. '>') end
              name = typed
            end"
        )
    };
    let Some(mut desktop) = in_window(&form("Zoé Ж"), "ru") else { return };
    // By key code: Ctrl, with A then X.
    desktop.xdotool("keydown 37 key 38 53 keyup 37");
    desktop.prints("now <>");

    desktop.project.write("other.lua", form("> "));
    desktop.project.write("other.yaml", "window: { title: Le carnet }");
    let log = std::fs::File::create(desktop.project.path("other.out")).unwrap();
    let mut other = desktop.on_display("play other.lua").stdout(log).spawn().unwrap();
    let outcome = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| {
        desktop.follow("carnet");
        desktop.shows([5.0, 5.0], "red");
        // Ctrl and V, then Shift and Insert.
        desktop.xdotool("keydown 37 key 55 keyup 37 keydown 50 key 118 keyup 50");
        desktop
            .until("both pastes", |desktop| desktop.project.read("other.out").contains("now <> Zoé ЖZoé Ж>"));
    }));
    other.kill().and_then(|()| other.wait()).unwrap();
    outcome.unwrap();
}
