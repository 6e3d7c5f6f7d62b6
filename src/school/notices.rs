//! What the teacher should look at before they trust the totals.

use super::evidence::listed;
use super::sheet::{Row, Sheet};
use crate::explain::Text;
use crate::text;

pub fn of(sheet: &Sheet) -> Vec<Text> {
    let pupils = |is_one: &dyn Fn(&Row) -> bool| {
        let names = listed(sheet.rows.iter().filter(|row| is_one(row)).map(|row| &row.name));
        Some(names).filter(|names| !names.is_empty())
    };
    let unloadable = pupils(&|row| row.graded.unloadable.is_some()).map(|names| {
        text!(
            "Un fichier ne se charge pas, ce qui fait échouer toutes ses vérifications : {names}.",
            "A file does not load, which fails all of its checks: {names}."
        )
    });
    let empty = pupils(&|row| row.has_work() && row.work.files.is_empty()).map(|names| {
        text!(
            "Rien n'a pu être lu de leur travail : {names}.",
            "Nothing of their work could be read: {names}."
        )
    });
    let changed = pupils(&|row| row.has_changed_since_marked()).map(|names| {
        text!(
            "Le travail a changé depuis vos notes, qui sont gardées : {names}.",
            "The work has changed since your marks, which are kept: {names}."
        )
    });
    let overruled = pupils(&|row| row.marks.iter().any(|mark| mark.disagreement().is_some())).map(|names| {
        text!(
            "La machine ne donnerait pas la même note que vous, et la vôtre compte : {names}.",
            "The machine would not give the same mark as you, and yours counts: {names}."
        )
    });
    let gone = pupils(&|row| !row.has_work()).map(|names| {
        text!(
            "Leur travail n'est plus dans la classe, et vos notes sont gardées : {names}.",
            "Their work is no longer in the class, and your marks are kept: {names}."
        )
    });
    let dropped = sheet.dropped_criteria().into_keys().map(|name| {
        text!(
            "Le critère {name} n'est plus dans le barème : ses notes sont gardées, et ne comptent pas. S'il a changé de titre, ajoutez-lui name: {name}",
            "The criterion {name} is no longer in the rubric: its marks are kept, and do not count. If its title has changed, add to it name: {name}"
        )
    });
    [unloadable, empty, changed, overruled, gone].into_iter().flatten().chain(dropped).collect()
}
