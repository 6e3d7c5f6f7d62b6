//! Follows the lines of a script from one version to the next, so that a line is still itself after an edit.

use std::ops::Range;

use rustc_hash::FxHashMap;

use crate::explain::Code;

/// How many lines ahead an edited line's old self is looked for.
const LOOK_AHEAD: usize = 30;
/// Two lines that are less alike than this, from 0 to 1, are different lines, unless each is all that there is.
const LEAST_LIKENESS: f64 = 0.4;
/// In bytes: how much of a line is compared.
const COMPARED: usize = 200;

#[derive(Clone, Copy, Default)]
pub struct Line {
    /// At first, its rank among the lines that hold code. 0 for the others.
    pub id: u32,
    /// How many times its code was edited.
    pub revision: u32,
}

/// The lines of one version of a script.
pub struct Lines {
    by_number: Vec<Line>,
    last_id: u32,
}

/// Each line without its comments, nor the spaces outside its strings.
fn code_of(source: &str) -> Vec<String> {
    let bare = Code::new("", source).bare;
    let mut lines = vec![Vec::new()];
    let mut in_string = false;
    for (byte, bare) in source.bytes().zip(bare.bytes()) {
        in_string ^= bare == b'"';
        if byte == b'\n' {
            lines.push(Vec::new());
        } else if let Some(line) = lines.last_mut().filter(|_| in_string || !bare.is_ascii_whitespace()) {
            line.push(byte);
        }
    }
    lines.iter().map(|line| String::from_utf8_lossy(line).into_owned()).collect()
}

fn likeness(a: &str, b: &str) -> f64 {
    strsim::sorensen_dice(&a[..a.floor_char_boundary(COMPARED)], &b[..b.floor_char_boundary(COMPARED)])
}

/// For each line of code of a new version, its old self. The method is Heckel's, which takes linear time.
struct Matching<'a> {
    old: &'a [&'a str],
    new: &'a [&'a str],
    old_of: Vec<Option<usize>>,
    is_taken: Vec<bool>,
}

impl Matching<'_> {
    fn link(&mut self, old: usize, new: usize) {
        self.old_of[new] = Some(old);
        self.is_taken[old] = true;
    }

    fn link_if_equal(&mut self, old: Option<usize>, new: usize) {
        let is_free = |old: &usize| self.is_taken.get(*old) == Some(&false) && self.old_of[new].is_none();
        if let Some(old) = old.filter(is_free).filter(|old| self.old[*old] == self.new[new]) {
            self.link(old, new);
        }
    }

    /// A line that occurs once in each version is the same line, wherever it has moved.
    fn link_unique_lines(&mut self) {
        let mut places: FxHashMap<&str, [Vec<usize>; 2]> = FxHashMap::default();
        for (side, lines) in [self.old, self.new].into_iter().enumerate() {
            lines
                .iter()
                .enumerate()
                .for_each(|(index, line)| places.entry(line).or_default()[side].push(index));
        }
        for [old, new] in places.into_values() {
            if let ([old], [new]) = (&old[..], &new[..]) {
                self.link(*old, *new);
            }
        }
    }

    /// So are equal lines next to those, or at either end of the file.
    fn link_neighbours(&mut self) {
        for new in 0..self.new.len() {
            let after_previous = if new == 0 { Some(0) } else { self.old_of[new - 1].map(|old| old + 1) };
            self.link_if_equal(after_previous, new);
        }
        for new in (0..self.new.len()).rev() {
            let next = self.old_of.get(new + 1).copied().unwrap_or(Some(self.old.len()));
            self.link_if_equal(next.and_then(|old| old.checked_sub(1)), new);
        }
    }

    /// What is left between two such lines was edited, added or removed.
    fn link_edited_lines(&mut self) {
        let mut start = 0;
        while start < self.new.len() {
            let length = self.old_of[start..].iter().take_while(|old| old.is_none()).count();
            let first_old =
                start.checked_sub(1).and_then(|before| self.old_of[before]).map_or(0, |old| old + 1);
            if length > 0 {
                let free = self.is_taken[first_old..].iter().take_while(|is_taken| !**is_taken).count();
                self.link_alike(first_old..first_old + free, start..start + length);
            }
            start += length + 1;
        }
    }

    fn link_alike(&mut self, olds: Range<usize>, mut news: Range<usize>) {
        if olds.len() == news.len() {
            return olds.zip(news).for_each(|(old, new)| self.link(old, new));
        }
        for old in olds.clone() {
            let near = |range: Range<usize>| range.take(LOOK_AHEAD);
            let scored = near(news.clone()).map(|new| (new, likeness(self.old[old], self.new[new])));
            // The first of the best.
            let Some((new, score)) = scored.min_by(|a, b| b.1.total_cmp(&a.1)) else { return };
            let fits_a_later_one =
                near(old + 1..olds.end).any(|later| likeness(self.old[later], self.new[new]) > score);
            if score >= LEAST_LIKENESS && !fits_a_later_one {
                self.link(old, new);
                news.start = new + 1;
            }
        }
    }
}

/// The numbers of the lines that hold code, and that code.
fn filled(lines: &[String]) -> (Vec<usize>, Vec<&str>) {
    (1..)
        .zip(lines)
        .filter(|(_, code)| !code.is_empty())
        .map(|(number, code)| (number, code.as_str()))
        .unzip()
}

impl Lines {
    pub fn bytes(&self) -> usize {
        size_of_val(&self.by_number[..])
    }

    pub fn new(source: &str) -> Lines {
        let mut lines = Lines { by_number: vec![Line::default()], last_id: 0 };
        for bare in Code::new("", source).bare.split('\n') {
            let has_code = !bare.trim_ascii().is_empty();
            lines.last_id += u32::from(has_code);
            lines.by_number.push(Line { id: if has_code { lines.last_id } else { 0 }, revision: 0 });
        }
        lines
    }

    /// By its number, counted from 1.
    pub fn get(&self, number: usize) -> Line {
        self.by_number.get(number).copied().unwrap_or_default()
    }

    /// The lines of `new_source`, given that these are those of `old_source`.
    pub fn after_edit(&self, old_source: &str, new_source: &str) -> Lines {
        let old_lines = code_of(old_source);
        let new_lines = code_of(new_source);
        let (old_numbers, old) = filled(&old_lines);
        let (new_numbers, new) = filled(&new_lines);
        let mut matching = Matching {
            old: &old,
            new: &new,
            old_of: vec![None; new.len()],
            is_taken: vec![false; old.len()],
        };
        matching.link_unique_lines();
        matching.link_neighbours();
        matching.link_edited_lines();

        let mut last_id = self.last_id;
        let mut by_number = vec![Line::default(); new_lines.len() + 1];
        for (index, old_index) in matching.old_of.into_iter().enumerate() {
            by_number[new_numbers[index]] = match old_index {
                Some(old_index) => {
                    let Line { id, revision } = self.get(old_numbers[old_index]);
                    Line { id, revision: revision + u32::from(old[old_index] != new[index]) }
                }
                None => {
                    last_id += 1;
                    Line { id: last_id, revision: 0 }
                }
            };
        }
        Lines { by_number, last_id }
    }
}

#[cfg(test)]
mod tests {
    use super::Lines;

    /// For each line of `new`: its number in `old`, with `*` if it was edited; `+` if it is new; `.` if it has no code.
    #[track_caller]
    fn check(old: &str, new: &str, expected: &str) {
        let lines = Lines::new(old).after_edit(old, new);
        let show = |number| match lines.get(number) {
            line if line.id == 0 => ".".to_owned(),
            line if line.id as usize > old.lines().count() => "+".to_owned(),
            line => format!("{}{}", line.id, "*".repeat(line.revision as usize)),
        };
        assert_eq!((1..=new.lines().count()).map(show).collect::<Vec<_>>().join(" "), expected);
    }

    #[test]
    fn comments_spaces_and_line_ends_are_no_edit_but_the_inside_of_a_string_is() {
        check(
            "a = 1\nb = 'x y'\nc = '--'",
            "-- new\n  a=1 -- one\r\n--[[\n]]\nb = 'xy'\nc = '--'",
            ". 1 . . 2* 3",
        );
    }

    #[test]
    fn lines_are_followed_when_they_move_repeat_or_are_edited_beside_new_ones() {
        check("a()\nb()\nc()", "c()\na()\nb()", "3 1 2");
        check("f()\nend\ng()\nend", "f()\nend\nh()\nend\ng()\nend", "1 2 + + 3 4");
        check("a()\nlocal speed = 100\nb()", "a()\nlocal boss = {}\nlocal speed = 200\nb()", "1 + 2* 3");
        check("local boss = {}\nlocal speed = 100", "local speed = 200", "2*");
    }
}
