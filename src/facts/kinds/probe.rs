//! The results of tests that somebody ran: lookups, pings, requests.

use crate::facts::facts;

facts! {}
