//! Accepts TLS connections.

use std::{io, net::SocketAddr, path::Path, sync::Arc, time::Duration};

use axum::serve::Listener;
use rustls::{
    ServerConfig,
    crypto::CryptoProvider,
    pki_types::{CertificateDer, PrivateKeyDer, pem::PemObject},
};
use tokio::{
    net::{TcpListener, TcpStream},
    task::JoinSet,
};
use tokio_rustls::{TlsAcceptor, server::TlsStream};

use crate::{
    error::{Context, Error, Result},
    files,
};

const HANDSHAKE: Duration = Duration::from_secs(10);

pub(in crate::mcp) struct TlsListener {
    tcp: TcpListener,
    acceptor: TlsAcceptor,
    /// They run side by side, so that a silent peer holds up nobody else.
    handshakes: JoinSet<Option<(TlsStream<TcpStream>, SocketAddr)>>,
}

impl TlsListener {
    pub(in crate::mcp) fn new(tcp: TcpListener, certificate: &Path, key: &Path) -> Result<Self> {
        // The parser's own message could quote a line of the key.
        let lacks =
            |path: &Path, what| Error::new(format!("{} has no {what} in PEM", path.display()));
        let chain = files::read_text(certificate)?;
        let chain: Result<Vec<_>, _> = CertificateDer::pem_slice_iter(chain.as_bytes()).collect();
        let chain = chain.ok().filter(|chain| !chain.is_empty());
        let chain = chain.ok_or_else(|| lacks(certificate, "certificate"))?;
        let key = PrivateKeyDer::from_pem_slice(files::read_text(key)?.as_bytes())
            .map_err(|_| lacks(key, "private key"))?;
        let provider =
            CryptoProvider::get_default().ok_or_else(|| Error::new("TLS is not set up"))?;
        let config = ServerConfig::builder_with_provider(provider.clone())
            .with_safe_default_protocol_versions()
            .and_then(|config| config.with_no_client_auth().with_single_cert(chain, key));
        let acceptor = Arc::new(config.context("cannot use --tls-cert with --tls-key")?).into();
        Ok(Self { tcp, acceptor, handshakes: JoinSet::new() })
    }
}

impl Listener for TlsListener {
    type Io = TlsStream<TcpStream>;
    type Addr = SocketAddr;

    async fn accept(&mut self) -> (Self::Io, SocketAddr) {
        loop {
            tokio::select! {
                (stream, peer) = Listener::accept(&mut self.tcp) => {
                    let handshake = tokio::time::timeout(HANDSHAKE, self.acceptor.accept(stream));
                    self.handshakes.spawn(async move { Some((handshake.await.ok()?.ok()?, peer)) });
                }
                Some(ended) = self.handshakes.join_next() => {
                    if let Ok(Some(connection)) = ended {
                        return connection;
                    }
                }
            }
        }
    }

    fn local_addr(&self) -> io::Result<SocketAddr> {
        self.tcp.local_addr()
    }
}
