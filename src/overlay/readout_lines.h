#pragma once

#include <fmt/format.h>

#include "overlay/readout.h"
#include "pipeline/diagnosis.h"
#include "scene/rotation.h"
#include "scene/value.h"

// How readouts are written, and the functions that write them.

namespace pinhole {
struct Fragment;
}

namespace pinhole::readouts {

Line heading(std::string text);
Line note(std::string text);
Line warning(std::string text);
Line row(std::string id, std::string label, std::string text);
Line row(std::string id, std::string label, double number);
Line row(std::string id, std::string label, const Vec2& vector);
Line row(std::string id, std::string label, const Vec3& vector);
Line row(std::string id, std::string label, const Vec4& vector);
/// A row whose numbers read as this text.
Line worded(Line line, std::string wording);
Line angleRow(std::string id, std::string label, double degrees);
/// Numbers that are not coordinates.
Line plain(Line line);
Line onlyByName(Line line);
Line quaternionRow(std::string id, std::string label, const Quat& q);
/// Reads as "3 of 4".
Line countRow(std::string id, std::string label, std::size_t count, std::size_t of);
Line colorRow(std::string id, std::string label, const Vec3& color);
/// `symbols` holds the formula's cells, row by row, parted by spaces.
Line matrix(std::string id, std::string label, const Mat3& matrix, std::string_view symbols = {});
Line matrix(std::string id, std::string label, const Mat4& matrix, std::string_view symbols = {});

using Make = Readout(const Frame& frame, const Measurements& measured);

// vertex_readouts.cpp
Make stages, model, polygonList, world, normal, camera, view, projection, viewport, vertex, similar, shadow, objects,
    upload;
// matrix_readouts.cpp
Make trip;
void addDiagnosis(Readout& lines, const Diagnosis& diagnosis);
/// Returns the product's formula.
std::string addWorldFactors(Readout& lines, const Frame& frame, const Instance& instance);
void addViewFactors(Readout& lines, const Frame& frame);
void addProjectionFactors(Readout& lines, const Frame& frame);
void addShadowFactors(Readout& lines, const Frame& frame);
void addEulerFactors(Readout& lines, const Object& object);
// study_readouts.cpp
Make vectors, rotation, slerp, quaternions;
// pixel_readouts.cpp
Make fates, facing, clipping, raster, depth, probe, fragments, corners, interpolation, lighting;
constexpr const char* kNoProbe = "Click a pixel of the camera's picture to probe it.";
/// The name of the object that a fragment belongs to.
std::string ownerOf(const Frame& frame, const Fragment& fragment);
// merger_readouts.cpp
Make blending, samples, mipmap;
// technique_readouts.cpp
Make gpuLighting, normalMap, shadowMap, reflection;
// shader_readouts.cpp
Make pixel, point;

}  // namespace pinhole::readouts
