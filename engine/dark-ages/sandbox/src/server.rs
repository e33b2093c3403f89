use std::net::{SocketAddr, SocketAddrV4, TcpListener, TcpStream};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender, TrySendError};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use dark_ages_formats::sotp::Sotp;
use dark_ages_protocol::{Dialect, server_end};
use lanthorn_core::clock::{Clock, Hold};
use lanthorn_core::problem::Problem;
use lanthorn_wire::custom::Extensible;
use lanthorn_wire::host::{self, Listener};

use crate::console::{Console, Order};
use crate::content::Content;
use crate::gate::Gate;
use crate::realm::{Message, Realm};

/// How often the realm looks at its clock when nobody is talking to it.
const TICK: Duration = Duration::from_millis(20);
/// How many messages may wait for the realm before the connections that send them have to wait too.
const BACKLOG: usize = 256;

/// What wakes the realm: a message, or else the advance of a stepped clock, which then waits for it.
type Summons = (Option<Message>, Hold);

/// The way in to the realm's thread.
pub(crate) struct Inbox {
    queue: SyncSender<Summons>,
    clock: Clock,
}

impl Inbox {
    fn new(clock: &Clock) -> (Self, Receiver<Summons>) {
        let (queue, summonses) = mpsc::sync_channel(BACKLOG);
        let alarm = queue.clone();
        clock.on_advance(move |hold| !matches!(alarm.try_send((None, hold)), Err(TrySendError::Disconnected(_))));
        (Self { queue, clock: clock.clone() }, summonses)
    }

    /// Returns false once the realm has stopped.
    pub(crate) fn deliver(&self, message: Message) -> bool {
        self.queue.send((Some(message), self.clock.hold())).is_ok()
    }
}

/// How a [`Sandbox`] is run.
pub type Options = host::Options<Dialect>;

/// A small server that speaks the real protocol on loopback. Any name that was not created with
/// a password logs in. Dropping it stops it.
pub struct Sandbox {
    ports: [SocketAddrV4; 2],
    console: Console,
    is_stopping: Arc<AtomicBool>,
    threads: Vec<JoinHandle<()>>,
}

impl Sandbox {
    /// Starts to serve `content`. `walls` is the `sotp.dat` of the art that it is played on.
    pub fn start(content: Content, walls: Sotp, options: Options) -> Result<Self, Problem> {
        let Options { port, dialect, clock, seed } = options;
        let ((lobby_listener, lobby), (world_listener, world)) = (listen(port)?, listen(0)?);
        let mut rng = fastrand::Rng::with_seed(seed);
        let (to_realm, messages) = Inbox::new(&clock);
        let gate = Arc::new(Gate::new(lobby, world, to_realm, &content, rng.fork()));
        let protocol = Extensible::new(Arc::new(dialect));
        let (console, orders) = Console::new(&content, protocol.clone());
        let realm = Realm::new(content, walls, Arc::clone(&gate), clock.now(), rng.fork());
        console.publish(realm.status());

        let is_stopping = Arc::new(AtomicBool::new(false));
        let mut accept = |listener: TcpListener, serve: fn(&Gate, _, _)| {
            let (gate, is_stopping, mut rng) = (Arc::clone(&gate), Arc::clone(&is_stopping), rng.fork());
            let (clock, protocol) = (clock.clone(), protocol.clone());
            thread::spawn(move || {
                let streams = listener.incoming().take_while(|_| !is_stopping.load(Ordering::Acquire)).flatten();
                let ends = |stream| server_end::accept_on(&clock, stream, dialect, protocol.clone(), rng.u64(..));
                for (from, to) in streams.flat_map(ends) {
                    let gate = Arc::clone(&gate);
                    thread::spawn(move || serve(&gate, from, to));
                }
            })
        };
        let mut threads = vec![accept(lobby_listener, Gate::serve_lobby), accept(world_listener, Gate::serve_world)];
        let (stop, board) = (Arc::clone(&is_stopping), console.clone());
        threads.push(thread::spawn(move || run(realm, &messages, &orders, &board, &clock, &stop)));
        Ok(Self { ports: [lobby, world], console, is_stopping, threads })
    }

    /// Where its lobby listens.
    pub fn address(&self) -> SocketAddr {
        self.ports[0].into()
    }

    /// A handle with which to teleport, spawn, give, and set the time and weather.
    pub fn console(&self) -> Console {
        self.console.clone()
    }
}

impl Drop for Sandbox {
    fn drop(&mut self) {
        self.is_stopping.store(true, Ordering::Release);
        // A listener notices only when someone knocks.
        if self.ports.iter().all(|port| TcpStream::connect(port).is_ok()) {
            self.threads.drain(..).for_each(|thread| _ = thread.join());
        }
    }
}

fn listen(port: u16) -> Result<(TcpListener, SocketAddrV4), Problem> {
    let listener = Listener::bind(port)?;
    let address = listener.address();
    Ok((listener.into_socket(), address))
}

fn run(
    mut realm: Realm,
    messages: &Receiver<Summons>,
    orders: &Receiver<Order>,
    console: &Console,
    clock: &Clock,
    is_stopping: &AtomicBool,
) {
    let mut advanced_at = clock.now();
    while !is_stopping.load(Ordering::Acquire) {
        let message = messages.recv_timeout(TICK);
        // Advancing looks at everyone, so a crowd's burst of messages shares one.
        if !clock.is_real() || clock.now().since(advanced_at) >= TICK / 2 {
            advanced_at = clock.now();
            realm.advance_to(advanced_at);
        }
        // Commands go first, so that one given before a packet was sent takes effect before it.
        orders.try_iter().for_each(|order| match order {
            Order::Do(command) => realm.carry_out(&command),
            Order::Serve(content) => realm.renew(*content),
        });
        match message {
            Ok((Some(message), _hold)) => realm.handle(message),
            Ok((None, _)) | Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => break,
        }
        console.publish(realm.status());
    }
    realm.close();
}
