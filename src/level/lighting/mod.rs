//! A level's light: the best bake of it so far, which one thread improves while another draws it.

mod casters;
mod objects;
mod rig;

use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::{Duration, Instant};

use glam::DVec3;
use rayon::prelude::*;

use super::entities::Entities;
use super::geometry::Geometry;
use crate::assets::Catalog;
use crate::bsp::{Polygon, Progress};
use crate::format::placements::Placements;
use crate::light::bake::{Bake, BakeRecord, Baker, Quality, Scene};
use crate::light::{Baked, LightRig, Lightmap, LightmapLayout, PackedLight, Polygons, stand_in};
use crate::vfs::{Cache, Label, Sections, hash};

/// Raise it with any change to how light is laid out or baked.
const LIGHT_VERSION: u64 = 6;

/// Each showing of an unfinished bake is uploaded, so a larger lightmap is shown less often.
const LEAST_SHOWING_INTERVAL: Duration = Duration::from_millis(200);
const SHOWING_INTERVAL_PER_TEXEL: Duration = Duration::from_nanos(1500);

pub struct Lighting {
    geometry: Arc<Geometry>,
    rig: LightRig,
    /// Made when it is first needed, since play can start without it.
    layout: OnceLock<Arc<LightmapLayout>>,
    latest: Mutex<Option<Arc<Bake>>>,
    /// The light nearest to this point is baked first.
    viewer: Mutex<DVec3>,
}

/// What the cache keeps.
type CachedBake = (Baked, BakeRecord);

impl Lighting {
    /// `None` for a level with nothing to bake, which keeps the stand-in light for good.
    pub fn new(
        geometry: &Arc<Geometry>,
        placements: &Placements,
        entities: &Entities,
        catalog: &Catalog,
    ) -> Option<Self> {
        Some(Self {
            rig: rig::light_rig(geometry, placements, entities, catalog)?,
            geometry: Arc::clone(geometry),
            layout: OnceLock::new(),
            latest: Mutex::default(),
            viewer: Mutex::default(),
        })
    }

    /// Starts from the light of an earlier reading of the level.
    pub fn following(mut self, earlier: Option<&Self>) -> Self {
        let Some(earlier) = earlier else { return self };
        self.set_viewer(*lock(&earlier.viewer));
        let Some(bake) = earlier.latest() else {
            return self;
        };
        let is_same_geometry = Arc::ptr_eq(&earlier.geometry, &self.geometry)
            && earlier.rig.object_polygons == self.rig.object_polygons;
        if is_same_geometry {
            self.layout = Arc::clone(&bake.lightmap.layout).into();
        }
        if is_same_geometry && hash(0, &earlier.rig) == hash(0, &self.rig) {
            *lock(&self.latest) = Some(bake);
        } else {
            self.show(bake.carried_over(earlier.scene(), self.scene(), self.layout()));
        }
        self
    }

    pub fn lightmap(&self) -> Option<Arc<Lightmap>> {
        Some(Arc::clone(&self.latest()?.lightmap))
    }

    /// Light that has not been baked, in the layout that a bake has.
    pub fn stand_in(&self) -> Lightmap {
        let (polygons, objects) = (self.scene().polygons(), self.rig.objects.len());
        stand_in::full_size(polygons, self.layout(), self.geometry.prelit, objects)
    }

    pub fn set_viewer(&self, eye: DVec3) {
        *lock(&self.viewer) = eye;
    }

    /// Bakes what is missing, and other threads see it as it arrives. Only the final light is slow
    /// enough to be worth the cache.
    pub fn bake(&self, quality: Quality, cache: Option<&Cache>, progress: &Progress) {
        if self.has(quality) {
            return;
        }
        let Some(cache) = cache.filter(|_| quality == Quality::Final) else {
            self.run_baker(quality, progress);
            return;
        };
        self.fetch(cache, || {
            let bake = self.run_baker(quality, progress)?;
            Some((bake.lightmap.baked.clone(), bake.record.clone()))
        });
    }

    /// Takes the final light from the cache, if it is there.
    pub fn recall(&self, cache: Option<&Cache>) {
        if let Some(cache) = cache.filter(|_| !self.has(Quality::Final)) {
            self.fetch(cache, || None);
        }
    }

    pub fn restore(&self, stored: &Sections) {
        let packed: Option<PackedLight> = stored.get(|| self.label());
        let layers = self.rig.layered_lamps.len();
        let baked = packed.and_then(|packed| packed.unpacked(self.layout().texel_count(), layers));
        if let Some(baked) = baked.filter(|baked| self.fits(baked)) {
            let layout = self.layout();
            self.show(Bake::stored(Lightmap { layout, baked }));
        }
    }

    pub fn store(&self, sections: &mut Sections) {
        if let Some(lightmap) = self.lightmap().filter(|_| self.has(Quality::Final)) {
            sections.put(self.label(), &PackedLight::new(&lightmap.baked));
        }
    }

    /// `None` if it is cancelled.
    fn run_baker(&self, quality: Quality, progress: &Progress) -> Option<Arc<Bake>> {
        if self.latest().is_none() {
            self.show(Bake::unlit(self.stand_in()));
        }
        let start = Arc::unwrap_or_clone(self.latest()?);
        let texels = start.lightmap.layout.texel_count() as u32;
        let interval = LEAST_SHOWING_INTERVAL.max(SHOWING_INTERVAL_PER_TEXEL * texels);
        let mut baker = Baker::new(self.scene(), start, quality, progress);
        let mut next_showing = Instant::now();
        while !baker.is_finished() {
            let viewer = *lock(&self.viewer);
            baker.advance(viewer)?;
            if Instant::now() >= next_showing {
                self.show(baker.bake.clone());
                next_showing = Instant::now() + interval;
            }
        }
        self.show(baker.bake);
        self.latest()
    }

    fn fetch(&self, cache: &Cache, make: impl FnOnce() -> Option<CachedBake>) {
        let fits = |(baked, record): &CachedBake| self.fits(baked) && record.fits(&self.layout());
        let found = cache.get_or_make(self.label(), fits, make);
        if let Some((baked, record)) = found.filter(|_| !self.has(Quality::Final)) {
            let layout = self.layout();
            self.show(Bake {
                lightmap: Arc::new(Lightmap { layout, baked }),
                record,
                finished: Some(Quality::Final),
            });
        }
    }

    fn show(&self, bake: Bake) {
        // The old one is freed after the lock is let go, so that a frame never waits for that.
        let new = Arc::new(bake);
        let _old = lock(&self.latest).replace(new);
    }

    fn latest(&self) -> Option<Arc<Bake>> {
        lock(&self.latest).clone()
    }

    fn has(&self, quality: Quality) -> bool {
        self.latest()
            .is_some_and(|bake| bake.finished >= Some(quality))
    }

    fn fits(&self, baked: &Baked) -> bool {
        baked.fits(&self.layout(), self.rig.objects.len())
            && baked.layers.len() == self.rig.layered_lamps.len()
    }

    fn scene(&self) -> Scene<'_> {
        Scene {
            tree: &self.geometry.tree,
            rig: &self.rig,
        }
    }

    fn layout(&self) -> Arc<LightmapLayout> {
        let make = || Arc::new(LightmapLayout::new(self.scene().polygons()));
        Arc::clone(self.layout.get_or_init(make))
    }

    fn label(&self) -> Label {
        let of_polygon =
            |polygon: &Polygon| hash(0, &(&polygon.corners, polygon.flags, polygon.surface));
        let Polygons { level, objects } = self.scene().polygons();
        let polygons: Vec<u64> = level.par_iter().chain(objects).map(of_polygon).collect();
        let inputs = hash(0, &(&self.rig, polygons));
        Label::derived("light", LIGHT_VERSION, inputs)
    }
}

/// Each value is replaced whole, so a panic elsewhere cannot leave it half written.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
