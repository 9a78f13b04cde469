#include "overlay/marks.h"
#include "overlay/readout_lines.h"
#include "scene/rotation.h"

// The numbers of vector products and rotations.

namespace pinhole::readouts {

namespace {

std::pair<Quat, Quat> endsOf(const Slerp& slerp) {
  return {eulerQuaternion(slerp.from, EulerOrder::yxz), eulerQuaternion(slerp.to, EulerOrder::yxz)};
}

}  // namespace

Readout vectors(const Frame& frame, const Measurements&) {
  const auto& [product, a, b, c] = frame.scene.vectors;
  const Vec3 unit = unitOr(a, Vec3(0));
  switch (product) {
    case Product::off: return {};
    case Product::dot:
      return {note("a·b = |a| |b| cos θ"), row("dot", "a·b", glm::dot(a, b)),
              row("length", "a·b / |a|", glm::dot(unit, b)), row("projection", "b along a", unit * glm::dot(unit, b))};
    case Product::cross:
      return {matrix("matrix", "[a]×", crossMatrix(a), "0 -a_z a_y  a_z 0 -a_x  -a_y a_x 0"),
              row("cross", "[a]× b", crossMatrix(a) * b), row("area", "area", glm::length(glm::cross(a, b)))};
    case Product::tensor: break;
  }
  return {
      matrix("matrix", "a⊗b", tensorProduct(a, b), "a_xb_x a_xb_y a_xb_z  a_yb_x a_yb_y a_yb_z  a_zb_x a_zb_y a_zb_z"),
      row("dot", "b·c", glm::dot(b, c)), row("tensor", "(a⊗b)c", tensorProduct(a, b) * c),
      row("projection", "c along a", tensorProduct(unit, unit) * c)};
}

Readout rotation(const Frame& frame, const Measurements&) {
  if (frame.picked() == nullptr) return {note("No object is picked.")};
  const Object& object = frame.scene.objects[frame.scene.pick.object];
  const auto order = axesOf(object.rotationOrder);
  const Mat3 whole = eulerMatrix(object.rotation, object.rotationOrder);
  const Vec4 turn = pickedTurnOf(frame.scene);
  const Vec3 axis(turn);
  const Vec3 p = frame.scene.show.rotationPoint;
  const Quat q = eulerQuaternion(object.rotation, object.rotationOrder);
  switch (frame.scene.show.rotation) {
    case RotationForm::axisAngle: {
      const auto terms = rotationTerms(axis, turn.w);
      return {row("axis", "a", axis),
              angleRow("angle", "θ", turn.w),
              matrix("along", "(a⊗a)(1 − cos θ)", terms[0]),
              matrix("identity", "+ I cos θ", terms[1]),
              matrix("cross", "+ [a]× sin θ", terms[2]),
              matrix("matrix", "= R", whole),
              row("parallel", "p∥", axis * glm::dot(axis, p)),
              row("across", "p⊥", p - axis * glm::dot(axis, p)),
              row("turned", "Rp", whole * p)};
    }
    case RotationForm::quaternion:
      return {note("q = [cos(θ/2), a sin(θ/2)], w first; −q is the same rotation"),
              row("axis", "a", axis),
              angleRow("angle", "θ", turn.w),
              quaternionRow("q", "q", q),
              quaternionRow("negated", "−q", -q),
              quaternionRow("inverse", "q⁻¹", glm::inverse(q)),
              quaternionRow("turned", "q p q⁻¹", q * Quat(0, p) * glm::inverse(q)),
              matrix("matrix", "R from q", glm::mat3_cast(q),
                     "1-2(y^2+z^2) 2(xy-wz) 2(xz+wy)  2(xy+wz) 1-2(x^2+z^2) 2(yz-wx)  2(xz-wy) 2(yz+wx) 1-2(x^2+y^2)"),
              quaternionRow("back", "q from R", glm::quat_cast(whole))};
    default: break;
  }
  Readout lines{
      matrix("matrix", fmt::format("R = R{}·R{}·R{}", "xyz"[order[0]], "xyz"[order[1]], "xyz"[order[2]]), whole),
      row("axis", "axis", axis), angleRow("angle", "angle", turn.w), quaternionRow("q", "q", q)};
  lines.front().text = fmt::format("R = R_{}R_{}R_{}", "xyz"[order[0]], "xyz"[order[1]], "xyz"[order[2]]);
  addEulerFactors(lines, object);
  return lines;
}

Readout slerp(const Frame& frame, const Measurements&) {
  const Slerp& settings = frame.scene.slerp;
  const auto [from, to] = endsOf(settings);
  const double dot = glm::dot(from, to);
  const double t = slerpTime(frame.scene);
  const bool negated = settings.shortest && dot < 0;
  Readout lines{quaternionRow("q0", "q₀", from),
                quaternionRow("q1", "q₁", to),
                row("dot", "q₀·q₁", dot),
                angleRow("angle", "whole turn", axisAngleOf(glm::conjugate(from) * (negated ? -to : to)).w),
                row("t", "t", t),
                quaternionRow("q", "q(t)", pinhole::slerp(from, to, t, settings.shortest))};
  if (dot < 0)
    lines.push_back(negated ? note("q₀·q₁ < 0, so −q₁ is used.") : warning("q₀·q₁ < 0: this is the long way."));
  return lines;
}

Readout quaternions(const Frame& frame, const Measurements&) {
  const auto [p, q] = endsOf(frame.scene.slerp);
  glm::quat drifted(1, 0, 0, 0);  // In float, as a program would keep it.
  for (int i = 0; i < 10000; ++i) drifted *= glm::quat(q * p);
  const double norm = glm::dot(drifted, drifted);
  return {
      quaternionRow("q0", "q₀", p),
      quaternionRow("q1", "q₁", q),
      quaternionRow("sum", "q₀ + q₁", p + q),
      quaternionRow("product", "q₁ q₀", q * p),
      quaternionRow("reversed", "q₀ q₁", p * q),
      quaternionRow("conjugate", "q₁*", glm::conjugate(q)),
      row("norm", "N(q₁)", glm::dot(q, q)),
      quaternionRow("identity", "q₁ q₁⁻¹", q * glm::inverse(q)),
      note("N(q) = w²+x²+y²+z², and q⁻¹ = q*/N(q). The identity is [0, 0, 0, 0] for sums, [1, 0, 0, 0] for products."),
      worded(row("drift", "N((q₁ q₀)¹⁰⁰⁰⁰)", norm), fmt::format("{:.6f} in float", norm))};
}

}  // namespace pinhole::readouts
