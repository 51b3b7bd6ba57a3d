//! Work that is too long for a frame, done on a thread of its own.

use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::Duration;

/// How long a frame waits for a worker before it is drawn anyway, so that quick work never shows as a wait.
/// The tests of the screens count frames, so theirs wait for as long as it takes.
pub const PATIENCE: Duration = if cfg!(test) { Duration::from_secs(3600) } else { Duration::from_millis(12) };
/// As much as the main thread has, where the command line does the same work.
const STACK: usize = 8 << 20;

/// Why a worker stopped short.
pub type Fault = String;

/// Dropping it does not wait for the thread, whose results then go nowhere.
pub struct Worker<T>(Receiver<Result<T, Fault>>);

pub struct Outbox<T>(Sender<Result<T, Fault>>);

impl<T> Outbox<T> {
    /// Returns whether anyone is still listening.
    pub fn send(&self, result: T) -> bool {
        self.0.send(Ok(result)).is_ok()
    }
}

impl<T: Send + 'static> Worker<T> {
    pub fn start(name: &str, work: impl FnOnce(&Outbox<T>) + Send + 'static) -> Self {
        let (sender, receiver) = channel();
        let outbox = Outbox(sender.clone());
        let started = std::thread::Builder::new().name(name.into()).stack_size(STACK).spawn(move || {
            if let Err(cause) = attempt(|| work(&outbox)) {
                let _ = outbox.0.send(Err(cause));
            }
        });
        if let Err(error) = started {
            let _ = sender.send(Err(format!("a thread could not be started ({error})")));
        }
        Self(receiver)
    }

    /// Its next result, if that comes in time.
    pub fn next(&self, patience: Duration) -> Option<Result<T, Fault>> {
        self.0.recv_timeout(patience).ok()
    }
}

/// Runs `work`, and turns a panic into its message.
pub fn attempt<T>(work: impl FnOnce() -> T) -> Result<T, String> {
    let message = |panic: &(dyn Any + Send)| {
        let text = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
        text.unwrap_or("no cause was given").trim_end_matches('.').to_owned()
    };
    catch_unwind(AssertUnwindSafe(work)).map_err(|panic| message(&*panic))
}
