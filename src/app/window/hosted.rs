use std::cell::RefCell;
use std::rc::Rc;

use crate::app::shell::Shell;

/// The shell, shared so that it outlives a panic that takes the app down.
#[derive(Clone)]
pub struct Hosted(pub Rc<RefCell<Shell>>);
