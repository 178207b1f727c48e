//! One fact: what it says, where it stands in the input, and whom and when it concerns.

use std::any::Any;
use std::sync::Arc;

use arcstr::ArcStr;
use thin_vec::ThinVec;

use super::shared::Blank;
use super::{Body, Commons, Excerpt, FieldType, Header, Seen, Shared, Standing, Type, Value};

/// A line of the original input.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Span {
    /// As given on the command line, with `!` before a path inside an archive.
    pub path: ArcStr,
    /// From 1, in the original file.
    pub line: u32,
    /// The line, or the part of a long line that matters.
    pub text: ArcStr,
    /// Neighbouring lines, copied while reading because a stream cannot go back.
    pub around: Option<Arc<Excerpt>>,
}

impl Span {
    /// The lines of its excerpt, with their numbers.
    pub fn lines_around(&self) -> Vec<(u32, Box<str>)> {
        self.around.as_ref().map(|excerpt| excerpt.lines()).unwrap_or_default()
    }

    /// The header of the table that the line is a row of.
    pub fn header(&self) -> Option<&Header> {
        let mut headers = self.around.as_ref()?.headers.iter();
        headers.find(|own| own.line < self.line && self.line <= own.last_row)
    }
}

/// Whom a fact concerns. Each part may be unknown.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Scope {
    pub node: Option<ArcStr>,
    /// The model of charms.
    pub model: Option<ArcStr>,
    /// A charm's unit.
    pub unit: Option<ArcStr>,
    pub namespace: Option<ArcStr>,
    /// The pod that the fact is about, or inside which the command ran.
    pub pod: Option<ArcStr>,
    pub container: Option<ArcStr>,
    /// The program that spoke: `kubelet`, `kube-proxy`, `kernel`.
    pub component: Option<ArcStr>,
    /// In an excerpt, the place of the fact's piece; a larger one was seen later.
    pub order: Option<u32>,
}

impl Blank for Scope {
    const BLANK: &Self = &Self {
        node: None,
        model: None,
        unit: None,
        namespace: None,
        pod: None,
        container: None,
        component: None,
        order: None,
    };
}

impl Scope {
    /// Whether a pod or a container is meant, though the pod's name may not be known.
    pub fn is_in_pod(&self) -> bool {
        self.pod.is_some() || self.container.is_some()
    }

    /// An object here, as `kind/namespace/name`. A node has no namespace.
    pub fn object_name(&self, kind: &str, name: &str) -> String {
        let kind = kind.to_ascii_lowercase();
        match &self.namespace {
            Some(namespace) if kind != "node" => format!("{kind}/{namespace}/{name}"),
            _ => format!("{kind}/{name}"),
        }
    }

    /// A part by the name that rules know it under.
    pub fn part(&self, name: &str) -> &Option<ArcStr> {
        match name {
            "node" => &self.node,
            "model" => &self.model,
            "unit" => &self.unit,
            "namespace" => &self.namespace,
            "pod" => &self.pod,
            "container" => &self.container,
            "component" => &self.component,
            _ => &None,
        }
    }

    /// A part that a rule file may set, by a group or a field of its name.
    pub fn part_mut(&mut self, name: &str) -> Option<&mut Option<ArcStr>> {
        match name {
            "node" => Some(&mut self.node),
            "unit" => Some(&mut self.unit),
            "namespace" => Some(&mut self.namespace),
            "pod" => Some(&mut self.pod),
            "container" => Some(&mut self.container),
            _ => None,
        }
    }
}

#[derive(Debug)]
pub struct Fact {
    pub body: Box<dyn Body>,
    pub span: Span,
    /// Fields that stand on other lines than `span`. A rule that reads one cites its line.
    pub field_spans: ThinVec<(&'static str, Span)>,
    pub scope: Shared<Scope>,
    pub seen: Shared<Seen>,
    pub standing: Standing,
}

/// The fields that every fact has, unless its kind declares one of the same name.
pub const SCOPE_FIELDS: &[(&str, Type, &str)] = &[
    ("node", Type::Text, "The node that the fact concerns"),
    ("model", Type::Text, "The model of charms"),
    ("unit", Type::Text, "A charm's unit, as in `web/0`"),
    ("namespace", Type::Text, "The Kubernetes namespace"),
    ("pod", Type::Text, "The pod that the fact is about, or inside which the command ran"),
    ("container", Type::Text, "The container in that pod"),
    ("component", Type::Text, "The program that wrote the line"),
    ("count", Type::Int, "How many lines were folded into the fact"),
    ("age", Type::Int, "Seconds from its last occurrence to the capture"),
    ("current", Type::Bool, "False once it is past"),
    ("standing", Type::Text, "`current`, `past` or `unknown`"),
    ("standing_reason", Type::Text, "Why it has that standing"),
    ("pasted", Type::Bool, "Whether it stands in an excerpt, and not in a bundle or a whole log"),
    ("path", Type::Text, "The file that it stands in"),
    ("line", Type::Int, "Its line in that file"),
    ("text", Type::Text, "The text of that line"),
];

impl Fact {
    pub fn new(body: impl Body, span: Span, scope: impl Into<Shared<Scope>>) -> Self {
        Self::boxed(Box::new(body), span, scope)
    }

    pub fn boxed(body: Box<dyn Body>, span: Span, scope: impl Into<Shared<Scope>>) -> Self {
        Self {
            body,
            span,
            field_spans: ThinVec::new(),
            scope: scope.into(),
            seen: Shared::default(),
            standing: Standing::Current,
        }
    }

    /// A fact worked out from this one, with the same citation, scope and standing.
    pub fn derive(&self, body: impl Body) -> Self {
        Self {
            seen: self.seen.share(),
            standing: self.standing,
            ..Self::new(body, self.span.clone(), self.scope.share())
        }
    }

    pub fn get<K: Body>(&self) -> Option<&K> {
        (self.body.as_ref() as &dyn Any).downcast_ref()
    }

    pub fn get_mut<K: Body>(&mut self) -> Option<&mut K> {
        (self.body.as_mut() as &mut dyn Any).downcast_mut()
    }

    /// Whether nothing shows it to be past.
    pub fn is_current(&self) -> bool {
        !self.standing.is_past()
    }

    /// Drops the neighbouring lines, which may hold credentials.
    pub fn cite_alone(&mut self) {
        self.spans_mut().for_each(|span| span.around = None);
    }

    /// Takes less memory afterwards, and says the same.
    pub fn compact(&mut self, commons: &mut Commons) {
        self.body.share(commons);
        let Commons { texts, scopes, .. } = commons;
        self.scope.share_among(
            scopes,
            |Scope { node, namespace, pod, container, component, .. }| {
                let parts = [node, namespace, pod, container, component];
                parts.into_iter().flatten().for_each(|part| texts.share(part));
            },
        );
        self.field_spans.shrink_to_fit();
    }

    pub fn spans_mut(&mut self) -> impl Iterator<Item = &mut Span> {
        self.field_spans.iter_mut().map(|(_, span)| span).chain([&mut self.span])
    }

    /// The line that shows a field.
    pub fn span_of(&self, field: &str) -> &Span {
        self.field_spans
            .iter()
            .find(|(name, _)| *name == field)
            .map_or(&self.span, |(_, span)| span)
    }

    pub fn field(&self, name: &str) -> Value {
        self.body.field(name).unwrap_or_else(|| match name {
            "count" => self.seen.count.value(),
            "age" => self.seen.age.value(),
            "current" => self.is_current().value(),
            "standing" => self.standing.name().value(),
            "standing_reason" => self.standing.reason().value(),
            "pasted" => self.scope.order.is_some().value(),
            "path" => self.span.path.value(),
            "line" => self.span.line.value(),
            "text" => self.span.text.value(),
            part => self.scope.part(part).value(),
        })
    }
}

impl Clone for Fact {
    fn clone(&self) -> Self {
        Self {
            body: self.body.boxed(),
            span: self.span.clone(),
            field_spans: self.field_spans.clone(),
            scope: self.scope.share(),
            seen: self.seen.share(),
            standing: self.standing,
        }
    }
}
