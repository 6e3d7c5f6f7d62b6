//! The server, as a page and as a stranger reach it. `web/tests/served.test.js` has the pages' side.

mod desktop;
mod files;
mod opening;

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};

use serde_json::Value;

use crate::support::room::{Page, Reply};
use crate::support::{Project, needs_player};

/// The address that the engine has printed, in its parts.
#[derive(Debug, PartialEq)]
struct Address {
    host: String,
    token: String,
}

impl Address {
    fn within(text: &str) -> Option<Address> {
        let mut parts = text.split_once("http://")?.1.split('/');
        Some(Address { host: parts.next()?.into(), token: parts.next()?.into() })
    }

    /// Sends exactly this, since a library would tidy the path.
    fn raw(&self, method: &str, target: &str, headers: &str, body: &str) -> Reply {
        let page = Page { host: self.host.clone(), base: String::new(), headers: headers.into() };
        page.ask(method, target, body)
    }

    /// As the page would. Each header ends its line.
    fn ask(&self, method: &str, path: &str, headers: &str, body: &str) -> Reply {
        let Address { host, token } = self;
        self.raw(method, &format!("/{token}/{path}"), &format!("Host: {host}\r\n{headers}"), body)
    }

    fn get(&self, path: &str) -> Reply {
        self.ask("GET", path, "", "")
    }

    fn json(&self, path: &str) -> Value {
        self.get(path).json()
    }

    fn paths(&self) -> Vec<String> {
        self.json("listing")["files"].as_object().unwrap().keys().cloned().collect()
    }
}

struct Server {
    process: Child,
    address: Address,
}

impl Server {
    fn start(mut command: Command) -> Server {
        let mut process = command.stdout(Stdio::piped()).spawn().unwrap();
        let mut lines = BufReader::new(process.stdout.take().unwrap()).lines();
        let address = lines.find_map(|line| Address::within(&line.unwrap()));
        Server { process, address: address.expect("no address was printed") }
    }

    fn edit(project: &Project, line: &str) -> Server {
        Server::start(project.command(&format!("edit --no-browser {line}")))
    }
}

impl std::ops::Deref for Server {
    type Target = Address;

    fn deref(&self) -> &Address {
        &self.address
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.process.kill().and_then(|()| self.process.wait());
    }
}
