//! Looks at the alarm from another thread, which costs the script nothing.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::SeqCst;
use std::thread::JoinHandle;
use std::time::Instant;

use super::{TICK, Timer};
use crate::explain::{Spot, limits};
use crate::project::decode;
use crate::runtime::{Alarm, Launch, Level};
use crate::session::{Entry, Recording};
use crate::text;

struct Post {
    alarm: Arc<Alarm>,
    recording: Arc<Recording>,
    launch: Launch,
    game: interrupt::Thread,
}

pub struct Lookout {
    over: Arc<AtomicBool>,
    thread: Option<JoinHandle<()>>,
}

impl Lookout {
    pub(super) fn new(
        timer: Timer,
        launch: &Launch,
        alarm: Arc<Alarm>,
        recording: Arc<Recording>,
    ) -> Lookout {
        let post = Post { alarm, recording, launch: launch.clone(), game: interrupt::Thread::current() };
        let over = Arc::new(AtomicBool::new(false));
        Lookout { over: over.clone(), thread: Some(std::thread::spawn(move || post.watch(timer, &over))) }
    }
}

impl Drop for Lookout {
    fn drop(&mut self) {
        self.over.store(true, SeqCst);
        if let Some(thread) = self.thread.take() {
            thread.thread().unpark();
            let _ = thread.join();
        }
    }
}

impl Post {
    fn watch(&self, mut timer: Timer, over: &AtomicBool) {
        while !over.load(SeqCst) {
            let start = Instant::now();
            std::thread::park_timeout(TICK);
            match timer.look(&self.alarm, start.elapsed()) {
                Level::Calm => {}
                Level::Lost => self.give_up(timer.last.call),
                _ => self.game.ring(&self.alarm),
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
