//! The driver that serves pages to a browser. Only this folder uses axum.
//!
//! A server is a [`Listener`] and some routes. The games run in the browser, so all that it does is hand out and keep files.
//!
//! | Module | Job |
//! |---|---|
//! | `listening`, `bookmark` | The socket and the loop, and the address that a folder keeps from one run to the next. |
//! | `guard` | Lets in only the requests that have the token, and come from our own page. |
//! | `pages`, `replies`, `visitors` | What is served, how a fault is sent, and how many pages are open. |
//! | `folder` | A real folder, as a page reads, writes and follows it. |
//! | `editing`, `playing`, `launching` | The routes of `engine edit`, and those of a game and of the launcher where there is no OpenGL. |
//! | `class` | `engine class`: a folder for each pupil of a room, and the teacher's page. |
//! | `marking` | The routes of `engine grade --open`. |

mod bookmark;
mod class;
mod editing;
mod folder;
mod guard;
mod launching;
mod listening;
mod marking;
mod pages;
mod playing;
mod replies;
mod saves;
mod subject;
mod visitors;

pub use class::Classroom;
pub use editing::workshop;
pub use launching::launcher;
pub use listening::{Listener, Service, Until};
pub use marking::marking_page;
pub use playing::game;
pub use subject::Subject;
