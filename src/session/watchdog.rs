//! A thread that times each call into Lua, and raises the alarm on one that lasts too long.

use std::sync::Arc;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use super::Recording;
use super::recording::Entry;
use crate::explain::{Spot, limits};
use crate::project::decode;
use crate::runtime::{Alarm, Launch, Level, Pulse};
use crate::text;

const TICK: Duration = Duration::from_millis(40);
/// How many seconds past the limit each level starts.
const LEVELS: [(f64, Level); 3] = [(0.5, Level::Pressing), (0.15, Level::Stopping), (0.0, Level::Watching)];
/// In seconds past the limit: how long the hook may go unreached, and how long the kernel may go on at all.
const LOST: f64 = 2.0;
const HOPELESS: f64 = 60.0;

struct Shared {
    alarm: Arc<Alarm>,
    recording: Arc<Recording>,
    launch: Launch,
    game: interrupt::Thread,
    /// The bits of a number of seconds.
    limit: AtomicU64,
    stopped: AtomicBool,
    over: AtomicBool,
}

pub struct Watchdog {
    shared: Arc<Shared>,
    thread: Option<JoinHandle<()>>,
}

impl Watchdog {
    /// Watches the thread that calls this.
    pub fn new(seconds: f64, launch: &Launch, alarm: Arc<Alarm>, recording: Arc<Recording>) -> Watchdog {
        let (game, limit, launch) = (interrupt::Thread::current(), seconds.to_bits().into(), launch.clone());
        let shared = Arc::new(Shared {
            alarm,
            recording,
            launch,
            game,
            limit,
            stopped: false.into(),
            over: false.into(),
        });
        let watcher = shared.clone();
        Watchdog { shared, thread: Some(std::thread::spawn(move || watcher.watch())) }
    }

    pub fn set_limit(&self, seconds: f64) {
        self.shared.limit.store(seconds.to_bits(), SeqCst);
    }

    /// Whether a call was told to stop since this was last asked.
    pub fn take_stop(&self) -> bool {
        self.shared.stopped.swap(false, SeqCst)
    }
}

impl Drop for Watchdog {
    fn drop(&mut self) {
        self.shared.over.store(true, SeqCst);
        if let Some(thread) = self.thread.take() {
            thread.thread().unpark();
            let _ = thread.join();
        }
    }
}

impl Shared {
    fn watch(&self) {
        let (mut last, mut spent, mut silent) = (Pulse::default(), 0.0, 0.0);
        while !self.over.load(SeqCst) {
            let start = Instant::now();
            std::thread::park_timeout(TICK);
            // A machine that slept, or a process that was suspended, has not run the script meanwhile.
            let (pulse, elapsed) = (self.alarm.pulse(), start.elapsed().min(3 * TICK).as_secs_f64());
            let (limit, before) =
                (f64::from_bits(self.limit.load(SeqCst)), std::mem::replace(&mut last, pulse));
            if pulse.call == 0 || pulse.call != before.call || limit <= 0.0 {
                (spent, silent) = (0.0, 0.0);
            } else if pulse.wait == 0 || pulse.wait != before.wait {
                spent += elapsed;
                let Some((_, level)) = LEVELS.iter().find(|(after, _)| spent >= limit + after) else {
                    continue;
                };
                silent = if pulse.beats == before.beats { silent + elapsed } else { 0.0 };
                if silent > LOST || spent > limit + HOPELESS {
                    self.give_up(pulse.call);
                }
                self.stopped.fetch_or(*level >= Level::Stopping, SeqCst);
                self.alarm.raise(pulse.call, *level);
                self.game.ring(&self.alarm);
            }
        }
    }

    /// The script is in a C function that will not return. All that can be kept is the replay.
    fn give_up(&self, call: u64) -> ! {
        self.recording.add(&Entry::Late);
        let save = || self.recording.keep().transpose().unwrap_or_else(|| self.recording.save());
        let saved = self.recording.is_wanted.then(save);
        self.alarm.raise(call, Level::Lost);
        self.game.ring(&self.alarm);
        std::thread::sleep(3 * TICK);
        let spot = self.alarm.lost_at().map_or(Spot::new(&self.launch.script, "", 0), |frame| {
            // The name may come from someone else's replay.
            let is_script = frame.file.ends_with(".lua") && std::path::Path::new(&frame.file).is_file();
            let source = (is_script && saved.is_some())
                .then(|| std::fs::read(&frame.file).ok())
                .flatten()
                .unwrap_or_default();
            Spot::new(&frame.file, &decode(&source), frame.line)
        });
        let lang = self.launch.lang;
        crate::cli::complain(&limits::stuck(self.launch.limits.seconds).at(spot).render(lang));
        match saved.map(|saved| saved.map(|path| path.display().to_string())) {
            Some(Ok(path)) => crate::cli::complain(
                text!(
                    "La partie est gardée dans le replay {path}.",
                    "The game is kept in the replay {path}."
                )
                .get(lang),
            ),
            Some(Err(fault)) => crate::cli::complain(&fault.render(lang)),
            None => {}
        }
        std::process::exit(1)
    }
}

/// Setting Lua's hook from another thread, while the game's runs on, would be a use after free.
#[cfg(unix)]
mod interrupt {
    use crate::runtime::Alarm;

    /// One that nothing else here uses, and that is ignored by default.
    const SIGNAL: libc::c_int = libc::SIGURG;

    pub struct Thread(usize);

    extern "C" fn on_signal(_: libc::c_int) {
        Alarm::ring_here();
    }

    impl Thread {
        pub fn current() -> Thread {
            // SAFETY: a zeroed `sigaction` is valid, and the handler is safe in a signal.
            unsafe {
                let mut action: libc::sigaction = std::mem::zeroed();
                (action.sa_sigaction, action.sa_flags) = (on_signal as *const () as usize, libc::SA_RESTART);
                libc::sigaction(SIGNAL, &action, std::ptr::null_mut());
                Thread(libc::pthread_self() as usize)
            }
        }

        pub fn ring(&self, _: &Alarm) {
            // SAFETY: that thread owns the watchdog, and joins this one before it ends.
            unsafe { libc::pthread_kill(self.0 as libc::pthread_t, SIGNAL) };
        }
    }
}

#[cfg(windows)]
mod interrupt {
    use crate::runtime::Alarm;

    #[link(name = "kernel32")]
    unsafe extern "system" {
        safe fn GetCurrentThreadId() -> u32;
        fn OpenThread(access: u32, inherit: i32, id: u32) -> usize;
        fn SuspendThread(thread: usize) -> u32;
        fn GetThreadContext(thread: usize, context: *mut Registers) -> i32;
        fn ResumeThread(thread: usize) -> u32;
        fn CloseHandle(handle: usize) -> i32;
    }

    /// Room for a `CONTEXT` of any processor.
    #[repr(C, align(16))]
    struct Registers([u8; 2048]);

    /// `THREAD_SUSPEND_RESUME | THREAD_GET_CONTEXT`.
    const ACCESS: u32 = 0x2 | 0x8;

    pub struct Thread(u32);

    impl Thread {
        pub fn current() -> Thread {
            Thread(GetCurrentThreadId())
        }

        pub fn ring(&self, alarm: &Alarm) {
            // SAFETY: the alarm is rung while the game's thread is suspended. Asking for its registers waits until it is.
            unsafe {
                let thread = OpenThread(ACCESS, 0, self.0);
                if SuspendThread(thread) != u32::MAX {
                    GetThreadContext(thread, &mut Registers([0; 2048]));
                    alarm.ring();
                    ResumeThread(thread);
                }
                CloseHandle(thread);
            }
        }
    }
}
