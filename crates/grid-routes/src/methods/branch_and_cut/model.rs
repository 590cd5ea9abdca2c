//! A route as linear constraints, in whole numbers throughout.
//!
//! A variable from 0 to 1 says whether an edge is used, or a vertex. A used vertex has two used edges,
//! or one if it is the start or the door. The inside of each of the `areas` has just two variables,
//! which count its used cells of each colour, and one constraint.

use super::areas;
use crate::budget::{Meter, Metered};
use crate::graph::{Cover, Dart, Faces, Graph, Matching, PerDart, PerVertex, Vertex};

/// `low ≤ Σ coefficient · variable ≤ high`, which every route satisfies.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Row {
    pub terms: Vec<(u32, i32)>,
    pub low: i32,
    pub high: i32,
}

impl Row {
    /// `Σ coefficient · variable ≤ high`. Its other bound is the least that the sum can be.
    pub fn at_most(terms: Vec<(u32, i32)>, high: i32) -> Self {
        Self { low: terms.iter().map(|term| term.1.min(0)).sum(), terms, high }
    }

    pub fn sum(&self, values: &[f64]) -> f64 {
        self.terms
            .iter()
            .map(|&(variable, times)| f64::from(times) * values[variable as usize])
            .sum()
    }
}

#[derive(Clone, Copy)]
pub(super) struct Variable {
    /// A route's steps are the sum of its variables' gains, less 1.
    pub gain: i32,
    /// It runs from 0 to this.
    pub most: i32,
    /// Its value for the model's own route, unless it is an area's.
    pub is_used: Option<bool>,
}

#[derive(Clone)]
pub(super) struct Model<'a> {
    pub graph: &'a Graph<'a>,
    pub faces: &'a Faces,
    /// The incumbent when the model was made. The model holds for every route that is as long.
    pub route: Cover<'a>,
    pub variables: Vec<Variable>,
    /// A dart of each edge that has a variable. Those variables come first.
    pub edges: Vec<Dart>,
    pub areas: Vec<Vec<Vertex>>,
    edge_of: PerDart<Option<u32>>,
    /// A vertex in an area has the variable that counts its colour there.
    pub variable_of: PerVertex<u32>,
}

impl<'a> Model<'a> {
    /// The model whose areas keep a `margin` from the walls, and its equations, each with a good
    /// multiplier to begin from.
    pub fn new(
        route: &Cover<'a>,
        faces: &'a Faces,
        margin: u32,
        meter: &mut Meter,
    ) -> Metered<(Self, Vec<(Row, f64)>)> {
        let (graph, prices) = (route.graph, prices(route.graph, meter)?);
        let areas = areas::find(route, faces, &prices, margin, meter)?;
        meter.spend(30 * graph.size())?;
        let mut area_of = graph.per_vertex(None);
        for (number, area) in areas.iter().enumerate() {
            area.iter().for_each(|&vertex| area_of[vertex] = Some(number));
        }
        let is_inside = |dart: Dart| {
            area_of[dart.tail()].is_some() && area_of[dart.tail()] == area_of[graph.head(dart)]
        };
        let mut model = Self {
            graph,
            faces,
            route: route.clone(),
            variables: Vec::new(),
            edges: graph.edges().filter(|&dart| !is_inside(dart)).collect(),
            areas: Vec::new(),
            edge_of: graph.per_dart(None),
            variable_of: graph.per_vertex(0),
        };
        // Each variable gains the cells that it stands for: a corridor's, or the vertex's own.
        for (edge, &dart) in (0..).zip(&model.edges) {
            (model.edge_of[dart], model.edge_of[graph.twin(dart)]) = (Some(edge), Some(edge));
            let (gain, is_used) = (graph.weight(dart) as i32 - 1, Some(route.uses(dart)));
            model.variables.push(Variable { gain, most: 1, is_used });
        }
        let mut equations = Vec::new();
        for vertex in graph.vertices().filter(|&vertex| area_of[vertex].is_none()) {
            equations.push((model.add_vertex(vertex), prices[vertex]));
        }
        for area in &areas {
            equations.push((model.add_area(area), prices[area[0]]));
        }
        Ok((Self { areas, ..model }, equations))
    }

    /// Gives `vertex` its variable, and returns the equation of its degree.
    fn add_vertex(&mut self, vertex: Vertex) -> Row {
        let is_used = Some(self.route.load(vertex) > 0);
        let variable = self.add_variable(Variable { gain: 1, most: 1, is_used });
        self.variable_of[vertex] = variable;
        let mut terms: Vec<_> = self.edges_at(vertex).map(|edge| (edge, 1)).collect();
        let degree = i32::from(self.graph.is_end(vertex));
        if degree == 0 {
            terms.push((variable, -2));
        }
        Row { terms, low: degree, high: degree }
    }

    /// Gives `area` its variables, and returns the sum of its equations of degree, with those of one
    /// colour negated. The edges inside cancel out.
    fn add_area(&mut self, area: &[Vertex]) -> Row {
        let graph = self.graph;
        let is_black = |vertex| graph.lattice.is_black(graph.cell(vertex));
        let (like, unlike): (Vec<_>, Vec<_>) =
            area.iter().partition(|&&vertex| is_black(vertex) == is_black(area[0]));
        let mut terms = Vec::new();
        for (vertices, sign) in [(like, 1), (unlike, -1)] {
            let count = Variable { gain: 1, most: vertices.len() as i32, is_used: None };
            let count = self.add_variable(count);
            terms.push((count, -2 * sign));
            for vertex in vertices {
                self.variable_of[vertex] = count;
                terms.extend(self.edges_at(vertex).map(|edge| (edge, sign)));
            }
        }
        Row { terms, low: 0, high: 0 }
    }

    fn add_variable(&mut self, variable: Variable) -> u32 {
        self.variables.push(variable);
        self.variables.len() as u32 - 1
    }

    fn edges_at(&self, vertex: Vertex) -> impl Iterator<Item = u32> {
        vertex.darts().filter_map(|dart| self.edge(dart))
    }

    /// The variable of an edge, unless it is inside an area.
    #[inline]
    pub fn edge(&self, dart: Dart) -> Option<u32> {
        self.edge_of[dart]
    }

    /// The variable of a vertex, unless it is in an area.
    #[inline]
    pub fn vertex(&self, vertex: Vertex) -> Option<u32> {
        let variable = self.variable_of[vertex];
        self.variables[variable as usize].is_used.map(|_| variable)
    }
}

/// Good multipliers for the equations of degree: halfway between the two extreme minimum cuts of the
/// matching, which are those of its flows from either colour.
fn prices(graph: &Graph, meter: &mut Meter) -> Metered<PerVertex<f64>> {
    let mut prices = graph.per_vertex(-0.5);
    for from_black in [false, true] {
        let flow = Matching::maximum(graph.lattice, from_black, |_| {}, meter)?;
        for (vertex, cell) in graph.vertices().map(|vertex| (vertex, graph.cell(vertex))) {
            let is_source = graph.lattice.is_black(cell) == from_black;
            prices[vertex] += 0.5 * f64::from(is_source != flow.reaches(cell));
        }
    }
    Ok(prices)
}
