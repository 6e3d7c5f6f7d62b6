//! `engine class`, as the pages of its pupils and of its teacher reach it. The benchmarks use it too.

use std::io::{self, BufRead, BufReader, ErrorKind, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};

use serde_json::{Value, json};

#[derive(Debug)]
pub struct Reply {
    pub status: u16,
    pub head: String,
    pub body: String,
}

impl Reply {
    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.body).unwrap_or_else(|_| panic!("{self:?}"))
    }

    pub fn header(&self, name: &str) -> Option<&str> {
        self.head.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(": "))
    }
}

/// A page: where its requests go, and the headers that they carry.
#[derive(Clone, Debug)]
pub struct Page {
    pub host: String,
    /// It starts and ends with `/`.
    pub base: String,
    /// Each ends its line.
    pub headers: String,
}

impl Page {
    /// `address` has no query.
    pub fn at(address: &str) -> Page {
        let (host, path) = address.strip_prefix("http://").unwrap().split_once('/').unwrap();
        assert!(host.starts_with("127.0.0.1:"), "{address}");
        Page { host: host.into(), base: format!("/{path}"), headers: format!("Host: {host}\r\n") }
    }

    /// The same browser, at another address.
    pub fn moved(&self, base: &str) -> Page {
        Page { base: base.into(), ..self.clone() }
    }

    /// With one more header.
    pub fn with(&self, header: &str) -> Page {
        Page { headers: format!("{}{header}\r\n", self.headers), ..self.clone() }
    }

    /// Sends the head of a request exactly as it is given, since a library would tidy the path.
    pub fn begin(&self, method: &str, path: &str) -> io::Result<TcpStream> {
        let Page { host, base, headers } = self;
        let mut stream = TcpStream::connect(host)?;
        stream.set_nodelay(true)?;
        stream.write_all(
            format!("{method} {base}{path} HTTP/1.1\r\n{headers}Connection: close\r\n\r\n").as_bytes(),
        )?;
        Ok(stream)
    }

    pub fn finish(mut stream: TcpStream) -> io::Result<Reply> {
        let mut all = Vec::new();
        // A request that is refused before its body is read may be cut off after its reply.
        _ = stream.read_to_end(&mut all);
        let all = String::from_utf8_lossy(&all);
        let (head, body) = all.split_once("\r\n\r\n").ok_or(ErrorKind::UnexpectedEof)?;
        Ok(Reply { status: head[9..12].parse().unwrap(), head: head.into(), body: body.into() })
    }

    /// Fails if the server is gone.
    pub fn attempt(&self, method: &str, path: &str, body: &str) -> io::Result<Reply> {
        let mut stream = self.with(&format!("Content-Length: {}", body.len())).begin(method, path)?;
        _ = stream.write_all(body.as_bytes());
        Page::finish(stream)
    }

    pub fn ask(&self, method: &str, path: &str, body: &str) -> Reply {
        self.attempt(method, path, body).unwrap()
    }

    pub fn get(&self, path: &str) -> Reply {
        self.ask("GET", path, "")
    }

    pub fn post(&self, path: &str, body: Value) -> Reply {
        self.ask("POST", path, &body.to_string())
    }

    pub fn save(&self, path: &str, contents: &str) -> Reply {
        self.ask("PUT", &format!("files/{path}"), contents)
    }
}

pub struct Room {
    pub process: Child,
    pub door: Page,
    pub code: String,
    pub teacher: Page,
}

impl Room {
    /// `command` has all its words but where to listen, which is always on this machine.
    pub fn start(mut command: Command, port: u16) -> Room {
        command.args(["--no-browser", "--listen", &format!("127.0.0.1:{port}")]);
        let mut process = command.stdout(Stdio::piped()).spawn().unwrap();
        let mut addresses = BufReader::new(process.stdout.take().unwrap()).lines().map(Result::unwrap);
        let mut next = || addresses.find(|line| line.starts_with("http://")).expect("no address was printed");
        let short = Page::at(&next());
        let teacher = Page::at(next().split('?').next().unwrap());
        Room { process, door: short.moved("/"), code: short.base[1..].into(), teacher }
    }

    /// `way` is `join` or `return`.
    pub fn knock(&self, way: &str, name: &str, code: &str) -> Reply {
        self.door.post(&format!("door/{way}"), json!({ "name": name, "code": code }))
    }

    /// The page that a welcome leads to.
    #[track_caller]
    pub fn enter(&self, welcome: &Reply) -> Page {
        assert_eq!(welcome.status, 200, "{welcome:?}");
        let cookie = welcome.header("set-cookie").unwrap().split(';').next().unwrap();
        self.door.moved(welcome.json()["address"].as_str().unwrap()).with(&format!("Cookie: {cookie}"))
    }

    #[track_caller]
    pub fn join(&self, name: &str) -> Page {
        self.enter(&self.knock("join", name, &self.code))
    }
}

/// The server has no time to tidy up.
impl Drop for Room {
    fn drop(&mut self) {
        _ = self.process.kill().and_then(|()| self.process.wait());
    }
}
