//! The geometric tolerances that the engine shares, each with its unit and its reason.

/// Metres. A corner this close to a plane is on it. Modellers' exports are off by a few tenths of
/// a millimetre, and a thinner plane would cut every such wall into slivers.
pub const PLANE_THICKNESS: f64 = 0.002;

/// Metres. A face whose corners stray further than this from its plane is cut into triangles. It
/// is half a plane's thickness so that a polygon is always on its own plane, with room to spare.
pub const FLATNESS: f64 = PLANE_THICKNESS / 2.0;

/// Metres. Only rounding error: for cuts that have to be exact, and for telling corners apart.
pub const ROUNDING: f64 = 1e-7;

/// Square metres. A polygon smaller than this has no plane that can be trusted.
pub const LEAST_AREA: f64 = 1e-12;

/// Metres. A ray that passes this close to a polygon's edge hits it, so that no ray slips between
/// two polygons that share the edge.
pub const EDGE_OVERLAP: f64 = 1e-6;

/// Metres. A body stops this far short of what it hits, so that it starts its next move outside.
pub const SKIN: f64 = 0.002;

/// Metres. A body that dips no deeper than this into a polygon is brushing past it. This is what
/// lets it slide over the seam between two walls that do not quite line up.
pub const GRAZE: f64 = 0.002;

/// Metres. A gap this narrow beside an opaque polygon is not seen through. Rounding leaves such
/// gaps all over a level that is not axis-aligned, and each would unseal it.
pub const HAIRLINE: f64 = 0.0025;

/// Metres. A portal thinner than this is dropped. Where several planes meet in nearly one line they
/// leave such slivers, with no polygon in their own plane to close them.
pub const SLIVER: f64 = 0.0005;

/// The cosine of about eight degrees. A sliver can lie within a plane's thickness while it stands
/// at a steeper angle than this. It then faces both sides of the plane, and covers none of it.
pub const PARALLEL: f64 = 0.99;
