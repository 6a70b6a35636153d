//! Settings of the process itself, for which std has no safe calls.
#![allow(unsafe_code)]

/// Makes every file that this process creates private: the database holds payloads and key material.
pub(crate) fn keep_files_private() {
    #[cfg(unix)]
    // SAFETY: umask takes a plain number and cannot fail.
    unsafe {
        libc::umask(0o077);
    }
}

/// Makes a write past the limit on file size fail, as on a full disk, instead of ending the process.
pub(crate) fn survive_file_size_limit() {
    #[cfg(unix)]
    // SAFETY: ignoring a signal installs no handler.
    unsafe {
        libc::signal(libc::SIGXFSZ, libc::SIG_IGN);
    }
}

/// Declines transparent huge pages. They would make resident the buffers that a waiting connection
/// never touches, which doubles its cost.
pub(crate) fn use_small_pages() {
    #[cfg(target_os = "linux")]
    // SAFETY: this option takes only plain numbers.
    unsafe {
        let (on, unused): (libc::c_ulong, libc::c_ulong) = (1, 0);
        libc::prctl(libc::PR_SET_THP_DISABLE, on, unused, unused, unused);
    }
}

/// Lifts the limit on open files as far as is permitted, since each waiting call holds a socket.
/// Returns the limit, where it is known.
#[cfg(unix)]
pub(crate) fn raise_open_file_limit() -> Option<usize> {
    let mut limit = libc::rlimit { rlim_cur: 0, rlim_max: 0 };
    // SAFETY: both calls get a pointer to a live `rlimit`, and keep none.
    unsafe {
        if libc::getrlimit(libc::RLIMIT_NOFILE, &raw mut limit) != 0 {
            return None;
        }
        let raised = libc::rlimit { rlim_cur: limit.rlim_max, ..limit };
        if libc::setrlimit(libc::RLIMIT_NOFILE, &raw const raised) == 0 {
            limit = raised;
        }
    }
    usize::try_from(limit.rlim_cur).ok()
}

#[cfg(not(unix))]
pub(crate) fn raise_open_file_limit() -> Option<usize> {
    None
}

/// Listens for SIGTERM and Ctrl-C from now on, and resolves at the first.
#[cfg(unix)]
pub(crate) fn stop_signal() -> std::io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    let mut terminate = signal(SignalKind::terminate())?;
    let mut interrupt = signal(SignalKind::interrupt())?;
    Ok(async move {
        tokio::select! {
            _ = terminate.recv() => {}
            _ = interrupt.recv() => {}
        }
    })
}

#[cfg(not(unix))]
pub(crate) fn stop_signal() -> std::io::Result<impl Future<Output = ()>> {
    Ok(async { tokio::signal::ctrl_c().await.unwrap_or_default() })
}
