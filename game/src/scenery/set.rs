//! Collects the scenery as it is modelled, bakes its light, and puts it in the world.

use std::sync::Arc;

use moonwake::bake::{BakeSettings, Instance, Job, Lamp, Layout, Role, Surface, bake_cached};
use moonwake::hecs::DynamicBundle;
use moonwake::prelude::*;

use super::finishes::Finishes;
use super::kit::{lantern, triangles_where};
use crate::lamps::halo;

/// Lightmap texels for each metre, which each piece's detail multiplies.
const DENSITY: f32 = 5.0;

/// Triangles narrower than this many metres are slivers.
const SLIVER: f32 = 0.036;

/// Gives a new entity its components.
type Recipe = Arc<dyn Fn(&mut World, Entity) + Send + Sync>;

fn recipe(bundle: impl DynamicBundle + Clone + Send + Sync + 'static) -> Recipe {
    Arc::new(move |world, entity| world.insert(entity, bundle.clone()).expect("it was just spawned"))
}

/// The finished scenery: the recipes of each entity. A resource.
#[derive(Clone)]
pub struct Scenery(Arc<[Vec<Recipe>]>);

impl Scenery {
    pub fn spawn(&self, world: &mut World) {
        for recipes in self.0.iter() {
            let entity = world.spawn(());
            recipes.iter().for_each(|recipe| recipe(world, entity));
        }
    }
}

/// The scenery while it is being built. Meshes are in world space unless they come with a place.
pub struct Set<'a> {
    pub assets: &'a mut Assets,
    pub finishes: Finishes,
    job: Job,
    /// For each of the job's instances, its material and what else its entities get.
    dressing: Vec<(Handle<Material>, Vec<Recipe>)>,
    entities: Vec<Vec<Recipe>>,
}

impl<'a> Set<'a> {
    pub fn new(assets: &'a mut Assets) -> Self {
        Self { finishes: Finishes::paint(assets), assets, job: Job::default(), dressing: vec![], entities: vec![] }
    }

    /// Adds an entity that the bake knows nothing of.
    pub fn place(&mut self, bundle: impl DynamicBundle + Clone + Send + Sync + 'static) {
        self.entities.push(vec![recipe(bundle)]);
    }

    pub fn model(&mut self, mesh: Mesh, material: Handle<Material>) -> Model {
        Model { mesh: self.assets.meshes.add(mesh), material }
    }

    /// A stand-in for a model's mesh, from which it strays by `error` metres.
    pub fn coarse(&mut self, mesh: Mesh, error: f32) -> Coarse {
        Coarse { mesh: self.assets.meshes.add(mesh), error }
    }

    /// Adds something beyond the lamps' reach.
    pub fn unbaked(&mut self, name: &'static str, mesh: Mesh, material: Handle<Material>) {
        let model = self.model(mesh, material);
        self.place((Name::new(name), Transform::default(), model));
    }

    /// Adds something that glows, or is too thin, low or far away to cast a shadow.
    pub fn shadowless(&mut self, name: &'static str, mesh: Mesh, material: Handle<Material>) {
        let model = self.model(mesh, material);
        self.place((Name::new(name), Transform::default(), model, CastsNoShadow));
    }

    /// Adds something that casts baked shadows, but is too intricate for a lightmap and takes the probes' light.
    pub fn prop(&mut self, name: &'static str, mesh: Mesh, material: Handle<Material>) {
        self.unbaked(name, mesh.clone(), material);
        self.instance(name, mesh, material, recipe(())).role = Role::Prop;
    }

    /// Adds a shape that is never seen, but casts a baked shadow.
    pub fn shadow(&mut self, mesh: Mesh) {
        self.instance("shadow", mesh, self.finishes.matte, recipe(())).role = Role::ShadowOnly;
    }

    /// Adds something with a lightmap.
    pub fn lit(&mut self, name: &'static str, mesh: Mesh, material: Handle<Material>) -> &mut Instance {
        self.instance(name, mesh, material, recipe((Name::new(name), Transform::default())))
    }

    /// Whatever `build` adds casts shadows in the bake alone, and so is drawn less often in a frame.
    pub fn without_live_shadows(&mut self, build: impl FnOnce(&mut Self)) {
        let (entities, instances) = (self.entities.len(), self.dressing.len());
        build(self);
        let added = self.dressing[instances..].iter_mut().map(|dressing| &mut dressing.1);
        added.chain(&mut self.entities[entities..]).for_each(|recipes| recipes.push(recipe((CastsNoShadow,))));
    }

    /// Adds something that takes its lightmap with it when the system for `mover` moves it from `place`.
    pub fn moving<C>(&mut self, name: &'static str, mesh: Mesh, material: Handle<Material>, place: Transform, mover: C)
    where
        C: Clone + Send + Sync + 'static,
    {
        let instance = self.instance(name, mesh, material, recipe((Name::new(name), place, mover, NoShadowDisc)));
        (instance.role, instance.pose, instance.detail) = (Role::Moving, place.matrix(), 2.0);
    }

    fn instance(&mut self, name: &'static str, mesh: Mesh, material: Handle<Material>, rest: Recipe) -> &mut Instance {
        self.dressing.push((material, vec![rest]));
        let Material { color, two_sided, .. } = self.assets.materials.get(material).copied().unwrap_or_default();
        let instance = self.job.add(mesh);
        // The vertices hold the colours, which the textures only shade.
        (instance.name, instance.surface) = (name.into(), Surface { two_sided, ..Surface::matte(color * 0.8) });
        instance
    }

    /// Adds a lamp that exists only in the bake, and so costs a frame nothing.
    pub fn baked_lamp(&mut self, position: Vec3, light: Light) {
        self.job.lamps.push(Lamp::new(Transform::at(position), light));
    }

    /// Adds a baked lamp that also has a glare and highlights.
    pub fn lamp(&mut self, name: &'static str, position: Vec3, light: Light) {
        self.baked_lamp(position, light);
        self.place((Name::new(name), Transform::at(position), Light { baked: true, ..light }));
    }

    /// Adds a lamp that flickers, in one of the bake's layers. Those that share a layer flicker together.
    pub fn flame(&mut self, name: &'static str, position: Vec3, light: Light, layer: u32) {
        let (place, light) = (Transform::at(position), Light { baked: true, ..light });
        self.job.lamps.push(Lamp { layer: Some(layer), ..Lamp::new(place, light) });
        let driver = LightLayer { index: layer, baked_intensity: light.intensity };
        self.place((Name::new(name), place, light, driver, Flicker::torch(light.intensity, layer.into())));
    }

    /// Adds a lantern around `middle`. It gives no light by itself.
    pub fn lantern(&mut self, middle: Vec3, scale: f32) {
        let [iron, glass] = lantern().map(|mesh| mesh.transformed(Transform::at(middle).scaled(scale)));
        self.shadowless("lantern", iron, self.finishes.paint);
        self.shadowless("lantern's glass", glass, self.finishes.glow);
    }

    /// Adds a [`halo`].
    pub fn halo(&mut self, position: Vec3, radius: f32, luminance: Vec3) {
        self.place(halo(position, radius, luminance));
    }

    /// Bakes the light, or reads it from the cache.
    pub fn finish(mut self) -> moonwake::Result<(Scenery, BakedLight)> {
        let settings = BakeSettings {
            layout: Layout::Density(DENSITY),
            emission: false,
            ao_distance: 2.5,
            probe_spacing: 1.25,
            ..BakeSettings::physical()
        };
        let bake = bake_cached(&self.job, &settings)?;
        let pages: Vec<_> = bake.pages.into_iter().map(|page| Lightmap(self.assets.lightmaps.add(page))).collect();
        for patch in &bake.patches {
            let (material, rest) = self.dressing[patch.instance].clone();
            let fine = patch.mesh(&self.job.meshes[self.job.instances[patch.instance].mesh]);
            // The engine does not simplify what has a lightmap.
            let coarse = without_slivers(&fine).map(|mesh| recipe((self.coarse(mesh, 1.4 * SLIVER),)));
            let model = recipe((self.model(fine, material), pages[patch.page]));
            self.entities.push(rest.into_iter().chain([model]).chain(coarse).collect());
        }
        Ok((Scenery(self.entities.into()), BakedLight { probes: bake.probes.map(Arc::new), ..BakedLight::default() }))
    }
}

/// Without its bevels, wires and other slivers, unless it has too few for that to pay.
fn without_slivers(mesh: &Mesh) -> Option<Mesh> {
    let kept = triangles_where(mesh, |[a, b, c]| {
        (b - a).cross(c - a).length() > SLIVER * a.distance(b).max(b.distance(c)).max(c.distance(a))
    });
    (kept.len() * 4 < mesh.indices.len() * 3).then(|| mesh.part(&kept))
}
