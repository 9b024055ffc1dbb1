//! Where results go, in the order of the input.

use std::collections::{HashSet, VecDeque};
use std::ffi::OsString;
use std::io::{self, BufWriter, Write};
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use anstream::{AutoStream, ColorChoice};
use fewest_front::host::paths;
use fewest_front::settings::as_flags;

use crate::answer::{Answer, Note, Status, printable};
use crate::sink::{Results, Sink};

/// How long a result may wait to share a write with the ones after it.
const PATIENCE: Duration = Duration::from_millis(10);

/// How many results may wait for an earlier one, so that a long batch needs no more memory.
const MOST_HELD: usize = 4096;
const MOST_HELD_BYTES: usize = 4 << 20;

/// How many different notes are kept in mind, so as not to repeat them.
const MOST_NOTES: usize = 4096;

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
    held_bytes: usize,
    status: Status,
    /// Whether some input could not be opened, so that its results are missing.
    lacks_an_input: bool,
    said: HashSet<String>,
}

impl Output {
    pub fn open(path: Option<&Path>, inputs: &[OsString]) -> Result<Self, String> {
        let path = path.filter(|&path| path.as_os_str() != "-");
        let sink: Box<dyn Sink> = match path {
            None => Box::new(io::stdout()),
            Some(path) => {
                paths::spare_inputs(path, inputs)?;
                let streams = inputs.iter().any(|input| paths::may_wait(input.as_ref()));
                let results = Results::create(path, streams)
                    .map_err(|error| format!("cannot write {}: {error}", path.display()))?;
                Box::new(results)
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
            held_bytes: 0,
            status: Status::Success,
            lacks_an_input: false,
            said: HashSet::new(),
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

    /// Writes to standard error, after the results so far.
    pub fn say(&self, message: &str) {
        self.lock().say(message);
    }

    pub fn note(&self, notes: &[Note]) {
        self.lock().note(notes);
    }

    pub fn reserve(&self) -> Ticket {
        let state = self.room.wait_while(self.lock(), |state| state.is_full());
        let mut state = state.unwrap_or_else(PoisonError::into_inner);
        state.held.push_back(None);
        Ticket(state.written + state.held.len() - 1)
    }

    /// Writes a result when its turn comes. Says whether none is now outstanding.
    pub fn deliver(&self, ticket: Ticket, answer: Answer) -> bool {
        let mut state = self.lock();
        let (place, was_full) = (ticket.0 - state.written, state.is_full());
        state.held_bytes += answer.text.len();
        state.held[place] = Some(answer);
        while let Some(answer) = state.held.front_mut().and_then(Option::take) {
            state.write(&answer);
            state.held_bytes -= answer.text.len();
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

    /// The results will not be whole, and so must replace no earlier ones.
    pub fn miss_an_input(&self) {
        self.lock().lacks_an_input = true;
    }

    pub fn finish(&self) -> Status {
        self.lock().end(true)
    }

    /// Ends a job that a limit left unfinished.
    pub fn cut_short(&self) -> Status {
        self.lock().end(false).max(Status::Limit)
    }
}

/// An internal error loses none of the results that came before it.
impl Drop for Output {
    fn drop(&mut self) {
        if std::thread::panicking() {
            self.cut_short();
        }
    }
}

impl State {
    fn write(&mut self, answer: &Answer) {
        if self.status == Status::Success && answer.status != Status::Success {
            self.flush_as(true);
        }
        self.status = self.status.max(answer.status);
        self.note(&answer.notes);
        self.say(&answer.messages);
        if answer.status != Status::Invalid {
            let result = self.sink.get_mut().begin();
            self.survive(result);
        }
        let result = self.sink.write_all(answer.text.as_bytes());
        self.survive(result);
    }

    fn is_full(&self) -> bool {
        self.held.len() >= MOST_HELD || self.held_bytes >= MOST_HELD_BYTES
    }

    fn end(&mut self, is_whole: bool) -> Status {
        self.flush_as(true);
        match self.sink.get_mut().end(is_whole && !self.lacks_an_input) {
            Ok(Some(path)) => {
                let note =
                    format!("note: the earlier results stay; these are in {}", path.display());
                self.say(&(printable(&note) + "\n"));
            }
            ended => self.survive(ended.map(drop)),
        }
        self.status
    }

    fn note(&mut self, notes: &[Note]) {
        for Note { place, text } in notes {
            if !self.said.contains(text) {
                self.said.extend((self.said.len() < MOST_NOTES).then(|| text.clone()));
                self.say(&(printable(&format!("note: {place}: {text}")) + "\n"));
            }
        }
    }

    fn say(&mut self, message: &str) {
        if !message.is_empty() {
            self.flush();
            let _ = anstream::stderr().write_all(as_flags(message).as_bytes());
        }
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
    fn survive(&mut self, result: io::Result<()>) {
        let status = match result {
            Ok(()) => return,
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => self.status,
            Err(error) => {
                let kept = self.sink.get_mut().salvage();
                let kept = kept.map(|path| format!("; those so far are in {}", path.display()));
                complain(&format!("cannot write the results: {error}{}", kept.unwrap_or_default()));
                Status::Invalid
            }
        };
        std::process::exit(status.code().into());
    }
}

pub fn complain(message: &str) {
    let _ = writeln!(io::stderr(), "error: {}", printable(&as_flags(message)));
}
