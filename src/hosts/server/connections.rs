//! Takes connections, and keeps so few open that idle ones cannot shut others out.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use axum::{Extension, Router};
use hyper::server::conn::http1;
use hyper_util::rt::TokioIo;
use hyper_util::service::TowerToHyperService;
use tokio::net::TcpListener;
use tokio::task::JoinHandle;

/// With the engines' pipes, this stays under the 256 open files that some systems allow a program.
pub(super) const MOST_CONNECTIONS: usize = 64;
/// After a connection could not be taken, as when no more files may be opened.
const PAUSE: Duration = Duration::from_millis(50);

#[derive(Default)]
pub(super) struct Connection {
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

/// It never returns.
pub(super) async fn serve(listener: TcpListener, router: Router) {
    let mut open: Vec<OpenConnection> = Vec::new();
    loop {
        let accepted = listener.accept().await;
        open.retain(|open| !open.task.is_finished());
        if accepted.is_err() || open.len() >= MOST_CONNECTIONS {
            close_longest_idle(&mut open).await;
        }
        let Ok((stream, _)) = accepted else {
            tokio::time::sleep(PAUSE).await;
            continue;
        };
        let connection = Arc::new(Connection::default());
        let service = router.clone().layer(Extension(Arc::clone(&connection)));
        let dialogue = http1::Builder::new()
            .serve_connection(TokioIo::new(stream), TowerToHyperService::new(service));
        let task = tokio::spawn(dialogue);
        open.push(OpenConnection { connection, task });
        // Its request is read before a crowd of later connections can push it out.
        tokio::task::yield_now().await;
    }
}

/// Of those that are `open`, oldest first. If all are busy, the oldest has to go all the same.
async fn close_longest_idle(open: &mut Vec<OpenConnection>) {
    let is_idle = |open: &OpenConnection| !open.connection.is_busy.load(Ordering::Relaxed);
    let index = open.iter().position(is_idle).unwrap_or(0);
    if index < open.len() {
        let OpenConnection { task, .. } = open.remove(index);
        task.abort();
        // Its socket is closed only once it has ended.
        let _ = task.await;
    }
}
