//! An instance's triangles at their true size, which is all that its layout depends on.

use std::collections::HashMap;

use glam::Vec3;

use crate::bake::level::sound_triangles;
use crate::bake::limits::MAX_TRIANGLES;
use crate::bake::{Instance, Job};

pub(super) struct Shape {
    /// An index into the job's instances.
    pub instance: usize,
    /// The mesh's vertices, turned and scaled by the pose and the detail, and then the midpoints.
    pub points: Vec<Vec3>,
    /// In the mesh's own space, where they only tell creases from curves.
    pub normals: Vec<Vec3>,
    pub midpoints: Vec<[u32; 2]>,
    pub triangles: Vec<[u32; 3]>,
}

impl Shape {
    pub fn new(job: &Job, instance: usize) -> Self {
        let Instance { mesh, pose, detail, .. } = &job.instances[instance];
        let mesh = &job.meshes[*mesh];
        let triangles: Vec<_> = sound_triangles(mesh, pose).collect();
        // A mesh may be modelled far from its own origin.
        let first = triangles.first().map_or(Vec3::ZERO, |corners| mesh.positions[corners[0] as usize]);
        let points = mesh.positions.iter().map(|&position| pose.matrix3 * (position - first) * *detail).collect();
        Self { instance, points, normals: mesh.normals.clone(), midpoints: Vec::new(), triangles }
    }

    pub fn corners(&self, triangle: u32) -> [Vec3; 3] {
        self.triangles[triangle as usize].map(|vertex| self.points[vertex as usize])
    }

    /// The triangle's normal, as long as its area.
    pub fn facing(&self, triangle: u32) -> Vec3 {
        let [a, b, c] = self.corners(triangle);
        (b - a).cross(c - a) / 2.0
    }

    pub fn area(&self) -> f64 {
        (0..self.triangles.len() as u32).map(|triangle| f64::from(self.facing(triangle).length())).sum()
    }

    /// If an edge is longer than `limit`, halves edges until all are well under it. Both sides of an edge are cut
    /// alike, so no cracks open. Gives up when that takes too many triangles.
    pub fn divided(mut self, limit: f32) -> Option<Self> {
        if self.triangles.iter().all(|&corners| self.longest_first(corners).1 <= limit) {
            return Some(self);
        }
        let (mut waiting, mut middles) = (std::mem::take(&mut self.triangles), HashMap::new());
        while let Some(corners) = waiting.pop() {
            let ([a, b, c], length) = self.longest_first(corners);
            if length <= limit / 3.0 {
                self.triangles.push(corners);
                continue;
            }
            let middle = *middles.entry([a.min(b), a.max(b)]).or_insert_with(|| {
                self.midpoints.push([a, b]);
                self.normals.push((self.normals[a as usize] + self.normals[b as usize]).normalize_or_zero());
                self.points.push(self.points[a as usize].midpoint(self.points[b as usize]));
                self.points.len() as u32 - 1
            });
            waiting.extend([[a, middle, c], [middle, b, c]]);
            if self.midpoints.len() > MAX_TRIANGLES / 64 {
                return None;
            }
        }
        Some(self)
    }

    /// The same triangle, starting with its longest edge, and that edge's length.
    fn longest_first(&self, [a, b, c]: [u32; 3]) -> ([u32; 3], f32) {
        let measured = |it: [u32; 3]| (it, self.points[it[0] as usize].distance(self.points[it[1] as usize]));
        let longer = |best: (_, f32), next: (_, f32)| if next.1 > best.1 { next } else { best };
        [[b, c, a], [c, a, b]].map(measured).into_iter().fold(measured([a, b, c]), longer)
    }
}
