//! Takes connections, and keeps so few open that idle ones cannot shut others out.

use std::net::IpAddr;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use axum::Router;
use hyper::Request;
use hyper::body::Incoming;
use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::net::TcpListener;
use tokio::task::JoinHandle;

/// A connection is closed if the head of its next request takes longer than this.
const PATIENCE: Duration = Duration::from_secs(30);
/// The most bytes of a connection's buffer, which bounds the head of a request.
const LARGEST_BUFFER: usize = 32 << 10;
/// The pause after a connection could not be taken, as when no more files may be opened.
const PAUSE: Duration = Duration::from_millis(50);

pub(crate) struct Connection {
    pub peer: IpAddr,
    is_busy: AtomicBool,
}

impl Connection {
    /// While `work` runs, other connections are closed before this one.
    pub async fn keep_open_for<T>(&self, work: impl Future<Output = T>) -> T {
        self.is_busy.store(true, Ordering::Relaxed);
        let outcome = work.await;
        self.is_busy.store(false, Ordering::Relaxed);
        outcome
    }
}

struct OpenConnection {
    connection: Arc<Connection>,
    task: JoinHandle<hyper::Result<()>>,
}

/// Serves on this thread, and returns only if it cannot begin. A connection that has become a
/// WebSocket does not count toward the `most` that are kept open.
pub(crate) fn serve(
    listener: std::net::TcpListener,
    router: Router,
    most: usize,
) -> std::io::Result<()> {
    listener.set_nonblocking(true)?;
    let runtime = tokio::runtime::Builder::new_current_thread()
        .enable_all()
        .build()?;
    runtime.block_on(async {
        accept(TcpListener::from_std(listener)?, router, most).await;
        Ok(())
    })
}

async fn accept(listener: TcpListener, router: Router, most: usize) {
    // This builds the routes once, and not for each request.
    let router = TowerToHyperService::new(router.with_state::<()>(()));
    let mut open: Vec<OpenConnection> = Vec::new();
    loop {
        let accepted = listener.accept().await;
        open.retain(|open| !open.task.is_finished());
        if accepted.is_err() || open.len() >= most {
            close_oldest_idle(&mut open).await;
        }
        let Ok((stream, peer)) = accepted else {
            tokio::time::sleep(PAUSE).await;
            continue;
        };
        // A short message must not wait for the one before it to be acknowledged.
        let _ = stream.set_nodelay(true);
        let connection = Arc::new(Connection {
            peer: peer.ip().to_canonical(),
            is_busy: AtomicBool::new(false),
        });
        let (router, own) = (router.clone(), Arc::clone(&connection));
        let service = service_fn(move |mut request: Request<Incoming>| {
            request.extensions_mut().insert(Arc::clone(&own));
            router.call(request)
        });
        let dialogue = http1::Builder::new()
            .timer(TokioTimer::new())
            .header_read_timeout(PATIENCE)
            .max_buf_size(LARGEST_BUFFER)
            .serve_connection(TokioIo::new(stream), service)
            .with_upgrades();
        let task = tokio::spawn(dialogue);
        open.push(OpenConnection { connection, task });
        // The new connection's request is read before a crowd of later connections can push it out.
        tokio::task::yield_now().await;
    }
}

/// Closes the oldest idle connection; `open` has the oldest first. If all are busy, the oldest has
/// to go all the same.
async fn close_oldest_idle(open: &mut Vec<OpenConnection>) {
    let is_idle = |open: &OpenConnection| !open.connection.is_busy.load(Ordering::Relaxed);
    let index = open.iter().position(is_idle).unwrap_or(0);
    if index < open.len() {
        let OpenConnection { task, .. } = open.remove(index);
        task.abort();
        // The socket is closed only once its task has ended.
        let _ = task.await;
    }
}
