//! Layers, gradients, and transforms that squash or mirror.

use super::{assert_colors, assert_near, drawing, screen};

#[test]
fn each_blend_gives_the_colour_of_its_formula() {
    for (options, above, expected) in [
        ("{}", "#ff000080", "#a04060"),
        ("{ opacity = 0.5 }", "red", "#a04060"),
        ("{ blend = 'add' }", "#102080", "#50a0ff"),
        ("{ blend = 'add', opacity = 0.5 }", "#204000", "#50a0c0"),
        ("{ blend = 'multiply' }", "#ff8000", "#404000"),
        ("{ blend = 'multiply' }", "#00000080", "#204060"),
        ("{ blend = 'erase' }", "red", "black"),
        ("{ blend = 'erase', opacity = 0.5 }", "red", "#204060"),
    ] {
        let body = format!(
            "gfx.clear '#4080c0' gfx.layer({options}, function() gfx.rect(0, 0, 9, 9, '{above}') end)"
        );
        assert_near(&drawing(&body, &[]), 1, &[(4, 4, expected), (9, 4, "#4080c0")]);
    }
}

#[test]
fn what_overlaps_in_a_layer_fades_as_one() {
    let body = "gfx.layer({ opacity = 0.5 }, function() gfx.rect(0, 0, 20, 9, 'red') gfx.rect(10, 0, 20, 9, 'blue') end)";
    assert_near(&drawing(body, &[]), 1, &[(5, 4, "#800000"), (15, 4, "#000080")]);
}

#[test]
fn a_hole_in_a_layer_shows_what_is_under_that_layer() {
    let body = "gfx.clear 'lime'
        gfx.layer({}, function()
          gfx.clear 'navy'
          gfx.layer({ blend = 'erase' }, function() gfx.circle(100, 100, 50) end)
          gfx.layer({ blend = 'multiply' }, function() gfx.rect(100, 0, 200, 200, 'red') end)
        end)
        gfx.rect(0, 0, 9, 9, 'gold')";
    let expected =
        [(90, 100, "lime"), (110, 100, "lime"), (200, 100, "black"), (700, 500, "navy"), (4, 4, "gold")];
    assert_colors(&drawing(body, &[]), &expected);
}

#[test]
fn a_plain_layer_changes_nothing_whatever_it_holds() {
    for shapes in [
        "gfx.line(20, 20, 20, 90, 'red', { width = 15 })",
        "gfx.polygon({ 30, 30, 90, 40, 50, 90 }, 'red', { outline = 21 })",
        "gfx.text('Ẫgj\\nÉ', 40, 40, 'red', { size = 70, align = 'right' })",
        "gfx.transform({ x = 60, y = 60, angle = 1 }, function() gfx.rect(0, 0, 50, 9) end)",
        "gfx.clip(5, 5, 30, 30, function() gfx.clear 'red' end) gfx.circle(99, 9, 0.4)",
        "gfx.image('assets/icon.png', 30, 30, { angle = 0.7 })",
        "ui.card({ x = 9, y = 9, width = 99 }, function() ui.label 'a' end)",
    ] {
        let layered = format!("gfx.layer({{}}, function() gfx.layer({{}}, function() {shapes} end) end)");
        let [plain, layered] = [shapes, &layered].map(|body| screen(&drawing(body, &[])));
        assert!(plain.data().iter().zip(layered.data()).all(|(a, b)| a.abs_diff(*b) <= 2), "{shapes}");
    }
}

#[test]
fn a_layer_ends_with_an_error_that_is_caught_and_nests_only_so_deep() {
    let body = "pcall(gfx.layer, { opacity = 0 }, error) gfx.rect(0, 0, 9, 9, 'red')";
    let mut game = drawing(body, &[]);
    assert_colors(&game, &[(4, 4, "red")]);
    game.save("main.lua", "function draw() gfx.layer({}, draw) end").wait(1).sees("at most 8");
    game.save("main.lua", "function draw() gfx.layer({ blend = 'ad' }, print) end")
        .wait(1)
        .sees("must be one of");
}

#[test]
fn a_gradient_goes_down_across_or_outward_and_fades_without_turning_grey() {
    let body = "gfx.rect(0, 0, 9, 200, 'red', { gradient = 'blue' })
        gfx.rect(100, 0, 200, 9, 'red', { gradient = 'blue', direction = 'right' })
        gfx.rect(400, 200, 300, 300, 'white')
        gfx.circle(550.5, 350.5, 100, 'red', { gradient = 'transparent' })";
    let game = drawing(body, &[]);
    assert_near(&game, 2, &[(4, 0, "red"), (4, 100, "#800080"), (4, 199, "blue"), (4, 200, "black")]);
    assert_near(&game, 2, &[(100, 4, "red"), (150, 4, "#bf0040"), (299, 4, "blue")]);
    assert_near(&game, 2, &[(550, 350, "red"), (580, 390, "#ff8080"), (550, 451, "white")]);
}

#[test]
fn a_transform_stretches_and_mirrors_each_axis_and_to_local_undoes_it() {
    let mut game = drawing(
        "gfx.transform({ x = 200, y = 100, scale_x = -4, scale_y = 0.5 }, function()
           gfx.circle(0, 0, 40, 'red', { outline = 10 })
           gfx.rect(0, 100, 20, 20, 'blue')
           gfx.line(-20, 200, -20, 300, 'lime', { width = 10 })
           gfx.transform({ y = 600, angle = math.pi / 2 }, function()
             gfx.rect(0, 0, 100, 10, 'gold')
             at = geom.vector(gfx.to_local(220, 440))
           end)
         end)",
        &[],
    );
    assert_colors(&game, &[(355, 100, "red"), (315, 100, "black"), (200, 117, "red"), (200, 112, "black")]);
    assert_colors(&game, &[(125, 155, "blue"), (205, 155, "black"), (297, 220, "lime"), (303, 220, "black")]);
    assert_colors(&game, &[(235, 445, "gold"), (245, 445, "black"), (235, 455, "black")]);
    assert_eq!(game.value("math.floor(at.x + 0.5), math.floor(at.y + 0.5)"), "80, 5");
}

#[test]
fn a_scale_of_nothing_draws_nothing() {
    let body = "gfx.transform({ x = 50, y = 50, scale_x = 0 }, function()
        gfx.rect(-9, -9, 19, 19) gfx.circle(0, 0, 9) gfx.text('a', 0, 0) gfx.image('assets/icon.png', 0, 0)
    end)";
    assert!(screen(&drawing(body, &[])).pixels().iter().all(|pixel| pixel.red() == 0));
}
