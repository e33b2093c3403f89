use glam::{Vec2, Vec3};

use super::*;
use crate::geometry::Size;

const PICTURE: Size = Size::new(320, 200);
const CAMERA: Camera = Camera { eye: Vec3::new(14_000.0, 60.0, 13_000.0), yaw: 2.1, pitch: -0.3, field_of_view: 1.0 };

#[test]
fn a_pixels_ray_projects_back_onto_that_pixel_and_the_frustum_ends_with_the_picture() {
    let frustum = CAMERA.frustum(PICTURE, 100.0);
    for (pixel, is_seen) in [([5.0, 190.0], true), ([310.0, 4.0], true), ([-9.0, 99.0], false), ([99.0, 209.0], false)]
    {
        let point = CAMERA.ray(pixel.into(), PICTURE).at(50.0);
        assert!(CAMERA.project(point, PICTURE).unwrap().distance(pixel.into()) < 0.05);
        let clip = CAMERA.clip_from_offset(PICTURE, 100.0).project_point3(point - CAMERA.eye);
        assert!(((clip.truncate() + 1.0) * Vec2::new(160.0, 100.0)).distance(pixel.into()) < 0.05);
        assert_eq!(frustum.touches_ball(point, 0.1, 1e9), is_seen);
        assert_eq!(frustum.touches(Bounds { min: point - 0.1, max: point + 0.1 }), is_seen);
    }
    assert!(CAMERA.ray(Vec2::new(160.0, 0.0), PICTURE).direction.y > CAMERA.forward().y, "the top row looks up");
    assert!(!frustum.touches_ball(CAMERA.eye + CAMERA.forward() * 101.0, 0.5, 1e9));
    assert_eq!(CAMERA.project(CAMERA.eye - CAMERA.forward(), PICTURE), None);
}

#[test]
fn a_ray_meets_a_mesh_where_its_instance_puts_it() {
    let corners = [[1.0, 0.0, 0.0], [3.0, 0.0, 0.0], [1.0, 2.0, 0.0]];
    let vertices = corners.map(|corner| Vertex::new(corner.into(), Vec3::Z, [0.0; 2]));
    let mesh = Mesh::new(vertices.into(), vec![(Material::default(), vec![[0, 1, 2], [0, 1, 9]])], Poses::default());
    assert_eq!(mesh.triangles().len(), 1);

    let turned = Instance { scale: 2.0, yaw: std::f32::consts::FRAC_PI_2, ..Instance::at(Vec3::new(10.0, 0.0, 0.0)) };
    let along_x = |z| Ray { origin: Vec3::new(0.0, 1.0, z), direction: Vec3::X };
    assert!((turned.hit(&mesh, along_x(-3.0)).unwrap() - 10.0).abs() < 1e-3);
    assert_eq!(turned.hit(&mesh, along_x(3.0)), None);
}
