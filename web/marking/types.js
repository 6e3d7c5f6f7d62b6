// What the server sends and takes. src/school/review.rs and entries.rs are the other side.

/**
 * @typedef {{ name: string, group: string, title: string, points: number, bonus: boolean }} Criterion
 *
 * @typedef {object} Mark
 * @property {number | null} points What counts.
 * @property {number | null} machine
 * @property {boolean} is_given Whether it is the teacher's.
 * @property {boolean} is_on_other_work
 * @property {string | null} shared_by
 * @property {string} evidence
 * @property {string} comment
 *
 * @typedef {object} LineComment
 * @property {string} file
 * @property {number} line Where it was made.
 * @property {string} code What that line held.
 * @property {string} text
 * @property {number | null} place The line that holds that code now.
 *
 * @typedef {object} Pupil
 * @property {string} name
 * @property {string[]} partners
 * @property {string[]} remarks
 * @property {string | null} unloadable
 * @property {Mark[]} marks One for each criterion.
 * @property {number} sum
 * @property {number | null} total The teacher's, in place of the sum.
 * @property {number} left
 * @property {string} comment
 * @property {string} notes
 * @property {LineComment[]} lines
 *
 * @typedef {object} Class
 * @property {string} title
 * @property {number} out_of
 * @property {Criterion[]} criteria
 * @property {string[]} games Their titles.
 * @property {string | null} cannot_play Why not.
 * @property {Pupil[]} pupils
 *
 * @typedef {object} Checks
 * @property {{ title: string, passed: boolean }[]} exercises
 * @property {{ titles: string[], text: string }[]} failures
 * @property {string | null} screenshot A PNG file, in base 64.
 * @property {string | null} caption Says where the screenshot was taken.
 * @property {string} console
 *
 * @typedef {{ name: string, text: string }} TextFile
 * @typedef {{ files: TextFile[], copies: TextFile[], checks: Checks }} Work
 * @typedef {{ points: (number | null)[], unloadable: string | null, checks: Checks }} Trial
 *
 * @typedef {{ kind: "mark", criterion: string, out_of: number }
 *   | { kind: "comment_on", criterion: string }
 *   | { kind: "total", out_of: number }
 *   | { kind: "comment" | "notes" }
 *   | { kind: "line", file: string, line: number, code: string }} Topic
 *
 * @typedef {{ ask: "enter", pupil: string, topic: Topic, text: string, alone?: boolean, spares_others?: boolean }
 *   | { ask: "mend", pupil: string, file: string, text: string }} Entry
 */

export {};
