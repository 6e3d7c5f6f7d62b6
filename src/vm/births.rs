//! Names what the files make while they load after the code that made it, so that another load gives the same names.
//!
//! A *site* is a line of a script with the calls that led to it. The *birth* of an object is its site and its rank
//! there, and serves as its serial number. An edit elsewhere shifts neither, so `pairs` and `tostring` give the same in
//! a rehearsal as they did at the first load, and a reload knows which live object a rehearsed one stands for.

use std::cell::{Cell, RefCell};
use std::ffi::{CStr, c_char, c_int};
use std::rc::Rc;

use mlua::ffi::lua_State;
use rustc_hash::FxHashMap;

use super::lines::{Line, Lines};
use super::meter::MeterRef;

/// The low bits of a birth are its rank. `kernel/evidence.lua` has the same number.
const RANK_BITS: u32 = 20;
/// For one load, and for each of objects and random numbers. Naming takes time, which a long computation is spared.
const MOST_NAMED: u32 = 1 << RANK_BITS;
/// Set in every birth, and in no other serial number. `lua/meter.h` has the same two.
const BORN: u64 = 1 << 63;
const MOST_CALLS: usize = 16;
/// Each kind of object is counted apart, under Lua's own tag for it. These are none of those.
const RANDOM_NUMBER: u8 = u8::MAX;
const SOUND: u8 = u8::MAX - 1;

#[repr(C)]
#[derive(Clone, Copy)]
struct CallLine {
    source: *const c_char,
    line: c_int,
}

unsafe extern "C" {
    fn engine_hashcalls(state: *mut lua_State) -> u64;
    fn engine_listcalls(state: *mut lua_State, lines: *mut CallLine) -> c_int;
}

/// As `engine_mix` does. Replays depend on it, so it is not a library's.
fn mix(hash: u64, value: u64) -> u64 {
    let product = (hash ^ value).wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    product ^ product >> 29
}

#[derive(Clone, Copy)]
struct Site {
    made: u32,
    /// The sum of the revisions of its lines, which changes when one of them is edited.
    revision: u32,
}

/// What one loading of the files has made.
#[derive(Clone, Default)]
pub struct Census {
    sites: FxHashMap<u64, Site>,
    /// The site of each exact place in the code, which is quicker to find than its lines.
    by_place: FxHashMap<u64, u64>,
    objects: u32,
    random_numbers: u32,
}

impl Census {
    /// The sites that have made as many things in both, each with whether one of its lines was edited.
    pub fn steady_sites<'a>(&'a self, later: &'a Census) -> impl Iterator<Item = (u64, bool)> + 'a {
        self.sites.iter().filter_map(|(id, site)| {
            let now = later.sites.get(id).filter(|now| now.made == site.made)?;
            Some((*id, now.revision != site.revision))
        })
    }
}

struct Version {
    /// What its sites are named after.
    identity: Box<[u8]>,
    source: Rc<str>,
    lines: Lines,
}

/// Checkpoints share its parts, and a change then works on a copy.
#[derive(Clone, Default)]
pub struct BirthRecords {
    /// By the name that Lua has for the file.
    scripts: Rc<FxHashMap<Box<[u8]>, Rc<Version>>>,
    census: Rc<Census>,
    /// How many loads are under way: a module may be required while the main file waits.
    loads: u32,
}

impl BirthRecords {
    pub fn census(&self) -> &Census {
        &self.census
    }

    /// The address and the rough size of each part, which other checkpoints may hold too.
    pub fn blocks(&self) -> impl Iterator<Item = (usize, usize)> {
        let Census { sites, by_place, .. } = &*self.census;
        let census = (Rc::as_ptr(&self.census).addr(), 20 * (sites.capacity() + by_place.capacity()));
        let list = (Rc::as_ptr(&self.scripts).addr(), 100 * self.scripts.len());
        let versions =
            self.scripts.values().map(|version| (Rc::as_ptr(version).addr(), version.lines.bytes()));
        versions.chain([census, list])
    }

    /// The same scripts, for another loading of them.
    pub fn for_another_load(&self) -> BirthRecords {
        BirthRecords { scripts: self.scripts.clone(), ..BirthRecords::default() }
    }

    /// # Safety
    /// `state` must be running.
    unsafe fn site_at(&self, state: *mut lua_State, kind: u8) -> (u64, u32) {
        let mut calls = [CallLine { source: std::ptr::null(), line: 0 }; MOST_CALLS];
        // SAFETY: there is room for as many as it lists.
        let count = unsafe { engine_listcalls(state, calls.as_mut_ptr()) };
        let mut hash = u64::from(kind);
        let mut revision = 0;
        for call in &calls[..count as usize] {
            // SAFETY: it is a Lua string, held by a function that is running.
            let source = unsafe { CStr::from_ptr(call.source) }.to_bytes();
            let number = call.line as usize;
            // What `load` has compiled is in no file.
            let unknown = Line { id: call.line as u32, revision: 0 };
            let script = self.scripts.get(source);
            let line = script.map_or(unknown, |script| script.lines.get(number));
            let identity = script.map_or(source, |script| &script.identity);
            hash = mix(identity.iter().fold(hash, |hash, byte| mix(hash, (*byte).into())), line.id.into());
            revision += line.revision;
        }
        ((BORN | hash) >> RANK_BITS, revision)
    }

    /// The next birth at the place where a script has got to, if one is running.
    ///
    /// # Safety
    /// `state` must be running.
    unsafe fn next_birth(&mut self, state: *mut lua_State, kind: u8) -> Option<u64> {
        // SAFETY, here and below: the caller's promise.
        let calls = unsafe { engine_hashcalls(state) };
        if calls == 0 {
            return None;
        }
        let place = mix(calls, kind.into());
        let (id, revision) = match self.census.by_place.get(&place) {
            Some(id) => (*id, 0),
            None => {
                let site = unsafe { self.site_at(state, kind) };
                Rc::make_mut(&mut self.census).by_place.insert(place, site.0);
                site
            }
        };
        let census = Rc::make_mut(&mut self.census);
        let total = if kind == RANDOM_NUMBER { &mut census.random_numbers } else { &mut census.objects };
        *total += 1;
        let site = census.sites.entry(id).or_insert(Site { made: 0, revision });
        site.made += 1;
        Some(id << RANK_BITS | u64::from(site.made - 1))
    }

    fn names_objects(&self) -> bool {
        self.loads > 0 && self.census.objects < MOST_NAMED
    }
}

#[derive(Default)]
pub struct Births {
    records: RefCell<BirthRecords>,
    /// The meter of the Lua state, during a call into the game.
    meter: Cell<Option<MeterRef>>,
}

impl Births {
    pub fn records(&self) -> BirthRecords {
        self.records.borrow().clone()
    }

    /// Only between two calls. Returns those that it had.
    pub fn replace(&self, records: BirthRecords) -> BirthRecords {
        self.records.replace(records)
    }

    /// Goes on from those of a rehearsal that has been merged.
    pub fn take_over(&self, rehearsed: BirthRecords) {
        let loads = self.records.borrow().loads;
        self.replace(BirthRecords { loads, ..rehearsed });
    }

    /// To be called before a script is compiled.
    ///
    /// `file` is its name in messages, which depends on where the game was started from. `identity` does not.
    pub fn note_script(&self, file: &str, identity: &str, source: &Rc<str>) {
        let name = format!("@{file}").into_bytes();
        let scripts = &mut self.records.borrow_mut().scripts;
        let lines = match scripts.get(&name[..]) {
            Some(known) if known.source == *source => return,
            Some(known) => known.lines.after_edit(&known.source, source),
            None => Lines::new(source),
        };
        let identity = format!("@{identity}").into_bytes().into();
        Rc::make_mut(scripts)
            .insert(name.into(), Rc::new(Version { identity, source: source.clone(), lines }));
    }

    /// A load starts, or ends.
    pub fn set_loading(&self, starts: bool) {
        let mut records = self.records.borrow_mut();
        records.loads = records.loads.saturating_add_signed(if starts { 1 } else { -1 });
        if let Some(meter) = self.meter.get() {
            meter.set_naming(records.names_objects());
        }
    }

    pub fn is_loading(&self) -> bool {
        self.records.borrow().loads > 0
    }

    /// While the files load, the site of the random number that a script is drawing, and its rank there.
    #[inline]
    pub fn name_random_number(&self) -> Option<(u64, usize)> {
        let mut records = self.records.borrow_mut();
        if records.loads == 0 || records.census.random_numbers >= MOST_NAMED {
            return None;
        }
        // SAFETY: the meter knows which coroutine is running.
        let birth = unsafe { records.next_birth(self.meter.get()?.running()?, RANDOM_NUMBER) }?;
        Some((birth >> RANK_BITS, (birth % u64::from(MOST_NAMED)) as usize))
    }

    /// While the files load, the birth of the sound that a script is starting.
    pub fn name_sound(&self) -> Option<u64> {
        let mut records = self.records.borrow_mut();
        if !records.names_objects() {
            return None;
        }
        // SAFETY: the meter knows which coroutine is running.
        unsafe { records.next_birth(self.meter.get()?.running()?, SOUND) }
    }

    pub(super) fn attach(&self, meter: Option<MeterRef>) {
        if let Some(earlier) = self.meter.replace(meter) {
            earlier.set_naming(false);
        }
        if let Some(meter) = meter {
            meter.set_naming(self.records.borrow().names_objects());
        }
    }

    /// # Safety
    /// `state` must be running.
    pub(super) unsafe fn name_object(&self, state: *mut lua_State, kind: u8) -> Option<u64> {
        let mut records = self.records.borrow_mut();
        // SAFETY: the caller's promise.
        let birth = unsafe { records.next_birth(state, kind) };
        if !records.names_objects() {
            self.meter.get()?.set_naming(false);
        }
        birth
    }
}
