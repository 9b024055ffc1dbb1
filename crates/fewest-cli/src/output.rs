//! Where results go, in the order of the input.

use std::collections::VecDeque;
use std::ffi::OsString;
use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use anstream::{AutoStream, ColorChoice};

use crate::answer::{Answer, Status, printable};

/// How long a result may wait to share a write with the ones after it.
const PATIENCE: Duration = Duration::from_millis(10);

/// How many results may wait for an earlier one, so that a long batch needs no more memory.
const MOST_HELD: usize = 4096;

/// Somewhere to write, which may want to know how far the job has got.
pub trait Sink: Write + Send {
    /// What has been written is exactly so many results, all successes, and perhaps the last.
    fn mark(&mut self, _results: usize, _is_last: bool) -> io::Result<()> {
        Ok(())
    }

    fn complete(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Sink for io::Stdout {}
impl Sink for File {}

/// A result's place in the order.
pub struct Ticket(usize);

pub struct Output {
    state: Mutex<State>,
    room: Condvar,
    /// Set while all is written and the program only waits for input.
    pub idle: Arc<AtomicBool>,
    pub colour: bool,
}

struct State {
    sink: BufWriter<Box<dyn Sink>>,
    flushed: Instant,
    waiting: bool,
    written: usize,
    marked: usize,
    /// One for each ticket that is not yet written.
    held: VecDeque<Option<Answer>>,
    status: Status,
}

impl Output {
    pub fn open(path: Option<&Path>, inputs: &[OsString]) -> Result<Self, String> {
        let path = path.filter(|&path| path != "-");
        let sink: Box<dyn Sink> = match path {
            None => Box::new(io::stdout()),
            Some(path) => {
                spare_inputs(path, inputs)?;
                Box::new(
                    File::create(path)
                        .map_err(|error| format!("cannot write {}: {error}", path.display()))?,
                )
            }
        };
        let colour = path.is_none() && AutoStream::choice(&io::stdout()) != ColorChoice::Never;
        Ok(Self::new(sink, colour))
    }

    pub fn to(sink: impl Sink + 'static) -> Self {
        Self::new(Box::new(sink), false)
    }

    fn new(sink: Box<dyn Sink>, colour: bool) -> Self {
        let state = State {
            sink: BufWriter::with_capacity(1 << 15, sink),
            flushed: Instant::now(),
            waiting: false,
            written: 0,
            marked: 0,
            held: VecDeque::new(),
            status: Status::Success,
        };
        Self { state: Mutex::new(state), room: Condvar::new(), idle: Arc::default(), colour }
    }

    fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Writes a result now. Not for use while tickets are out.
    pub fn emit(&self, answer: &Answer) {
        self.lock().write(answer);
    }

    /// Likewise, where the next may be long in coming.
    pub fn emit_now(&self, answer: &Answer) {
        self.emit(answer);
        self.lock().flush();
    }

    /// Says that the whole job is done, after [`finish`](Self::finish).
    pub fn complete(&self) {
        let mut state = self.lock();
        let result = state.sink.get_mut().complete();
        state.survive(result);
    }

    pub fn reserve(&self) -> Ticket {
        let state = self.room.wait_while(self.lock(), |state| state.held.len() >= MOST_HELD);
        let mut state = state.unwrap_or_else(PoisonError::into_inner);
        state.held.push_back(None);
        Ticket(state.written + state.held.len() - 1)
    }

    /// Writes a result when its turn comes. Says whether none is now outstanding.
    pub fn deliver(&self, ticket: Ticket, answer: Answer) -> bool {
        let mut state = self.lock();
        let (place, was_full) = (ticket.0 - state.written, state.held.len() >= MOST_HELD);
        state.held[place] = Some(answer);
        while let Some(answer) = state.held.front_mut().and_then(Option::take) {
            state.write(&answer);
            state.held.pop_front();
            state.written += 1;
        }
        if was_full {
            self.room.notify_all();
        }
        self.settle(&mut state);
        state.held.is_empty()
    }

    /// Flushes what has waited long enough. A long search calls this as it goes.
    pub fn tick(&self) {
        self.settle(&mut self.lock());
    }

    pub fn while_waiting<T>(&self, wait: impl FnOnce() -> T) -> T {
        let set_waiting = |waiting| {
            let mut state = self.lock();
            state.waiting = waiting;
            self.settle(&mut state);
        };
        set_waiting(true);
        let result = wait();
        set_waiting(false);
        result
    }

    fn settle(&self, state: &mut State) {
        let is_stale = !state.sink.buffer().is_empty() || state.marked < state.written;
        if is_stale && (state.waiting || state.flushed.elapsed() > PATIENCE) {
            state.flush();
        }
        self.idle.store(state.waiting && state.held.is_empty(), Relaxed);
    }

    pub fn finish(&self) -> Status {
        let mut state = self.lock();
        state.flush_as(true);
        state.status
    }
}

impl State {
    fn write(&mut self, answer: &Answer) {
        if self.status == Status::Success && answer.status != Status::Success {
            self.flush_as(true);
        }
        self.status = self.status.max(answer.status);
        if !answer.notes.is_empty() {
            self.flush();
            let _ = anstream::stderr().write_all(answer.notes.as_bytes());
        }
        let result = self.sink.write_all(answer.text.as_bytes());
        self.survive(result);
    }

    fn flush(&mut self) {
        self.flush_as(false);
    }

    fn flush_as(&mut self, is_last: bool) {
        self.marked = self.written;
        let (is_sound, results) = (self.status == Status::Success, self.written);
        let result = self.sink.flush().and_then(|()| {
            if is_sound { self.sink.get_mut().mark(results, is_last) } else { Ok(()) }
        });
        self.survive(result);
        self.flushed = Instant::now();
    }

    /// With nowhere to write there is nothing left to do, whatever other threads are waiting for.
    fn survive(&self, result: io::Result<()>) {
        let status = match result {
            Ok(()) => return,
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => self.status,
            Err(error) => {
                complain(&format!("cannot write the results: {error}"));
                Status::Invalid
            }
        };
        std::process::exit(status.code().into());
    }
}

/// Refuses an output that would destroy an input.
pub fn spare_inputs(path: &Path, inputs: &[OsString]) -> Result<(), String> {
    let real = path.canonicalize().ok().filter(|real| real.is_file());
    if real.is_some() && inputs.iter().any(|input| Path::new(input).canonicalize().ok() == real) {
        return Err(format!("{} is both an input and the output", path.display()));
    }
    Ok(())
}

pub fn complain(message: &str) {
    let _ = writeln!(io::stderr(), "error: {}", printable(message));
}
