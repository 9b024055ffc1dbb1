//! Where results go, in the order of the input.

use std::collections::{HashSet, VecDeque};
use std::ffi::OsString;
use std::io::{self, BufWriter, Write};
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use anstream::{AutoStream, ColorChoice};

use crate::answer::{Answer, Note, Status, printable};
use crate::draft::Draft;
use crate::file;

/// How long a result may wait to share a write with the ones after it.
const PATIENCE: Duration = Duration::from_millis(10);

/// How many results may wait for an earlier one, so that a long batch needs no more memory.
const MOST_HELD: usize = 4096;

/// How many different notes are kept in mind, so as not to repeat them.
const MOST_NOTES: usize = 4096;

/// Somewhere to write, which may want to know how far the job has got.
pub trait Sink: Write + Send {
    /// What has been written is exactly so many results, all successes, and perhaps the last.
    fn mark(&mut self, _results: usize, _is_last: bool) -> io::Result<()> {
        Ok(())
    }

    /// Something that was read has its result on the way.
    fn begin(&mut self) -> io::Result<()> {
        Ok(())
    }

    /// No more will be written.
    fn end(&mut self) -> io::Result<()> {
        Ok(())
    }

    /// Writing has failed.
    fn abort(&mut self) {}

    fn complete(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Sink for io::Stdout {}

/// A file of results, which replaces earlier ones only if something was read.
struct Results {
    draft: Draft,
    /// Whether a program may be waiting for each result, so that the file cannot wait to be whole.
    streams: bool,
    has_begun: bool,
}

impl Write for Results {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.draft.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.draft.flush()
    }
}

impl Sink for Results {
    fn begin(&mut self) -> io::Result<()> {
        self.has_begun = true;
        if self.streams { self.draft.publish() } else { Ok(()) }
    }

    fn end(&mut self) -> io::Result<()> {
        if !self.has_begun && self.draft.would_replace() {
            self.draft.discard();
        }
        self.draft.publish()
    }

    fn abort(&mut self) {
        self.draft.discard();
    }
}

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
    said: HashSet<String>,
}

impl Output {
    pub fn open(path: Option<&Path>, inputs: &[OsString]) -> Result<Self, String> {
        let path = path.filter(|&path| path.as_os_str() != "-");
        let sink: Box<dyn Sink> = match path {
            None => Box::new(io::stdout()),
            Some(path) => {
                file::spare_inputs(path, inputs)?;
                let draft = Draft::create(path)
                    .map_err(|error| format!("cannot write {}: {error}", path.display()))?;
                Box::new(Results { draft, streams: file::may_wait(inputs), has_begun: false })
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
        let result = state.sink.get_mut().end();
        state.survive(result);
        state.status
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
            let _ = anstream::stderr().write_all(message.as_bytes());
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
                complain(&format!("cannot write the results: {error}"));
                Status::Invalid
            }
        };
        self.sink.get_mut().abort();
        std::process::exit(status.code().into());
    }
}

pub fn complain(message: &str) {
    let _ = writeln!(io::stderr(), "error: {}", printable(message));
}
