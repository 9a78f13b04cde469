#include "scene/motion_fields.h"

#include "scene/field_rows.h"

namespace pinhole {

using namespace rows;

std::vector<Field> objectMotionFields() {
  using K = Keyframe;
  using P = NodePose;
  return {
      list<&Object::keyframes>(
          "keyframes", "Keyframes", 64,
          {row<&K::time>("time", "Time", "When it is reached. Keyframes move an object within its T·R·S, and repeat.",
                         {.min = 0, .max = 1e6, .speed = 0.01}),
           row<&K::position>("position", "Position", "The translation at that time."),
           row<&K::rotation>("rotation", "Rotation", "The rotation at that time, as Euler angles.", {.speed = 0.4}),
           row<&K::scale>("scale", "Scale", "The scale at that time.", {.speed = 0.01})}),
      row<&Object::clip>("clip", "Clip", "The model's clip that the clock plays: a name, a number, none or auto."),
      list<&Object::pose>(
          "pose", "Pose", 256,
          {row<&P::node>("node", "Node", "The node or joint that is moved by hand.",
                         {.min = 0, .max = 2e9, .speed = 0.05}),
           row<&P::position>("position", "Move", "A further translation, in the node's own frame."),
           row<&P::rotation>("rotation", "Turn", "A further rotation in that frame: Ry·Rx·Rz.", {.speed = 0.4})}),
      list<&Object::morphs>(
          "morphs", "Morph targets", 256,
          {row<&MorphWeight::weight>("weight", "Weight", "That of morph target N. auto: the clip's or the file's.",
                                     {.min = -10, .max = 10, .speed = 0.005})}),
  };
}

std::vector<Field> motionFields() {
  constexpr FieldOptions kParameter{.min = 0, .max = 1, .speed = 0.004};
  constexpr FieldOptions kPointer{.min = -100, .max = 100, .speed = 0.005};
  using B = Bezier;
  return {
      group<&Scene::keyframing>(
          "keyframing", "Keyframes",
          {row<&Keyframing::show>("show", "Show the path", "The picked object's keyframes, and its way between them."),
           row<&Keyframing::blend>("blend", "Rotation by",
                                   "How rotations between an object's keyframes are found; matrix shrinks it.",
                                   {.choices = "slerp euler matrix"})}),
      group<&Scene::skinning>(
          "skinning", "Skinning",
          {row<&Skinning::method>("method", "Blend", "What a vertex's weights blend; matrices pinch a twisted joint.",
                                  {.choices = "matrices dual_quaternions one_joint"}),
           row<&Skinning::inverseBind>("inverse_bind", "Inverse bind pose",
                                       "B⁻¹ takes a vertex into each joint's frame first. Off is the mistake."),
           row<&Skinning::skeleton>("skeleton", "Skeleton", "The joints, and the bones between them."),
           row<&Skinning::weights>("weights", "Weights",
                                   "The observer colours a skin by all its joints, or by the picked one.",
                                   {.choices = "off all joint"})}),
      group<&Scene::picking>(
          "picking", "Picking",
          {row<&Picking::show>("show", "Picking ray", "Follow the pixel at probe.at back to a ray, and test it."),
           row<&Picking::volume>("volume", "Volume", "What the ray must meet before a mesh's triangles are tested.",
                                 {.choices = "box sphere"})}),
      group<&Scene::arcball>(
          "arcball", "Arcball",
          {row<&Arcball::show>("show", "Arcball", "Dragging in the camera's view rolls the picked object."),
           row<&Arcball::from>("from", "From", "Where the drag began, in radii from the ball's middle.", kPointer),
           row<&Arcball::to>("to", "To", "Where the pointer is now.", kPointer),
           row<&Arcball::doubled>("doubled", "Twice the arc",
                                  "Turn by twice the angle, as the quaternion [p₀·p₁, p₀ × p₁] does.")}),
      group<&Scene::bezier>(
          "bezier", "Bézier",
          {row<&B::show>("show", "Show", "A curve, one of the teapot's patches, or its whole control net.",
                         {.choices = "off curve patch net"}),
           row<&B::p0>("p0", "p₀", "The curve's first control point."), row<&B::p1>("p1", "p₁", "The second."),
           row<&B::p2>("p2", "p₂", "The third."), row<&B::p3>("p3", "p₃", "The last."),
           row<&B::t>("t", "t", "How far along the curve, or across a patch's rows; the clock swings it.", kParameter),
           row<&B::s>("s", "s", "How far along each of the patch's rows.", kParameter),
           row<&B::rounds>("rounds", "Rounds", "How many of de Casteljau's three rounds are shown.",
                           {.min = 0, .max = 3, .speed = 0.02}),
           row<&B::patch>("patch", "Patch", "One of the teapot's patches.", {.min = 0, .max = 31, .speed = 0.05})}),
  };
}

}  // namespace pinhole
