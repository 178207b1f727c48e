//! Logs as a whole, and their lines that no signal knows.

use crate::facts::facts;

facts! {}
