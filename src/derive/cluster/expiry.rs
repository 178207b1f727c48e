//! Whether certificates had expired when the evidence was captured.

use crate::facts::kinds::log::Capture;
use crate::facts::kinds::tls::Certificate;
use crate::facts::{Kind, Store};

pub fn judge(store: &mut Store) {
    let Some(capture) = store.each::<Capture>().map(|(capture, _)| capture.clone()).next() else {
        return;
    };
    for fact in store.of_kind_mut(Certificate::SCHEMA.name) {
        let Some(certificate) = fact.get_mut::<Certificate>() else { continue };
        let expired = certificate.not_after.map(|end| end < capture.time);
        // Without a clock the capture may have been later than it seems.
        let expired = expired.filter(|expired| *expired || capture.basis == "clock");
        certificate.expired = certificate.expired.or(expired);
    }
}
