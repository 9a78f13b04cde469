#include "scene/blend_presets.h"
#include "scene/camera_forms.h"
#include "scene/field_rows.h"
#include "scene/motion_fields.h"
#include "scene/rotation.h"

namespace pinhole {

namespace {

using namespace rows;

constexpr FieldOptions kColor{.min = 0, .max = 1, .speed = 0.004, .type = FieldType::color};
constexpr FieldOptions kAngle{.speed = 0.4};
constexpr FieldOptions kFactor{.speed = 0.01};
constexpr FieldOptions kFraction{.min = 0, .max = 1, .speed = 0.004};
constexpr FieldOptions kPositive{.min = 1e-9, .logarithmic = true};
constexpr FieldOptions kSource{.type = FieldType::source};
constexpr FieldOptions kIndexOrNone{.min = -1, .max = 2e9, .speed = 0.1};
constexpr FieldOptions kLightIndex{.min = 0, .max = kMaxLights - 1, .speed = 0.03};

constexpr FieldOptions oneOf(std::string_view choices) {
  return {.choices = choices};
}

Vec4 axisAngleKey(const Object& object) {
  return axisAngleOf(eulerQuaternion(object.rotation, object.rotationOrder));
}

void setAxisAngleKey(Object& object, const Vec4& turn) {
  object.rotation = eulerAngles(rotationAbout(Vec3(turn), turn.w), object.rotationOrder);
}

Vec4 quaternionKey(const Object& object) {
  const Quat q = eulerQuaternion(object.rotation, object.rotationOrder);
  return {q.w, q.x, q.y, q.z};
}

void setQuaternionKey(Object& object, const Vec4& q) {
  if (glm::length(q) == 0) throw BadValue("the zero quaternion is no rotation");
  setAxisAngleKey(object, axisAngleOf(glm::normalize(Quat(q[0], q[1], q[2], q[3]))));
}

std::vector<Field> cameraFields() {
  using C = Camera;
  return {
      row<&C::eye>("eye", "EYE", "Where the camera is. auto: where the objects fill the view."),
      row<&C::at>("at", "AT", "The point it looks at. auto: the middle of the objects."),
      row<&C::up>("up", "UP", "Roughly which way is up in the picture; also called VUP.", kFactor),
      row<&C::fovy>("fovy", "fovy", "The vertical field of view, in degrees.", {.min = 0.1, .max = 179, .speed = 0.2}),
      row<&C::zNear>("near", "near", "From EYE to the near plane. auto: just before all objects.",
                     {.logarithmic = true}),
      row<&C::zFar>("far", "far", "From EYE to the far plane. auto: just behind all objects.", {.logarithmic = true}),
      row<&C::aspect>("aspect", "aspect", "Width over height; the view is letterboxed. auto: the view's own.",
                      {.min = 0.05, .max = 20, .speed = 0.005}),
      row<&C::projection>("projection", "Projection", "How the scene is flattened.",
                          oneOf("perspective orthographic oblique")),
      row<&C::box>("box", "Box", "Left, right, bottom, top of a parallel projection. auto: what fovy shows at AT."),
      row<&C::shift>("shift", "Lens shift", "Moves the film off the look axis, in widths and heights of the picture.",
                     {.min = -10, .max = 10, .speed = 0.003}),
      row<&C::obliqueAngle>("oblique_angle", "Angle", "The slope of receding lines in an oblique view.", kAngle),
      row<&C::obliqueDepth>("oblique_depth", "Depth", "Their scale: 1 is cavalier, 0.5 cabinet.",
                            {.min = 0, .max = 4, .speed = 0.005}),
      row<&C::plane>("plane", "Plane at",
                     "From EYE to the image plane. auto: near, or a third of the way to AT while near is auto.",
                     kPositive),
      row<&C::form>("form", "Stated as", "The form in which the panel states the camera.",
                    oneOf("lookat vrp angles steps engine")),
      row<&C::walk>("walk", "Walk", "Dragging turns the head, and W, A, S, D or the pad move at a fixed height."),
      row<&C::viewMatrix>("view_matrix", "View matrix", "Takes the place of the one from EYE, AT and UP."),
      row<&C::projectionMatrix>("projection_matrix", "Projection matrix",
                                "Takes the place of the one from fovy, near and far."),
      derived<focalOf, setFocal>("focal", "Focal mm", "The focal length on a 36×24 mm frame; sets fovy.",
                                 {.min = 0.2, .max = 10000, .logarithmic = true}),
      derived<distanceOf, dollyZoom>("dolly", "Dolly", "From EYE to AT, with fovy keeping the subject's size.",
                                     kPositive),
      derived<vrpOf, setVrp>("vrp", "VRP", "The view reference point, on the image plane."),
      derived<vpnOf, setVpn>("vpn", "VPN", "The view-plane normal, n.", kFactor),
      derived<positionOf, setPosition>("position", "Position", "Moves EYE and AT together."),
      derived<anglesOf, setAngles>("angles", "Angles", "Pitch, yaw and roll: Ry(yaw)·Rx(pitch)·Rz(roll).", kAngle),
      derived<viewStepsOf, setViewSteps>(
          "steps", "View", "The view matrix as a product of translate(x,y,z), rotateX(a), rotateY(a) and rotateZ(a)."),
      derived<enginePositionOf, setEnginePosition>("engine_position", "Position",
                                                   "The position in a left-handed game engine."),
      derived<engineRotationOf, setEngineRotation>("engine_rotation", "Rotation",
                                                   "Its Euler angles, applied about z, then x, then y.", kAngle),
      derived<presetOf, setPreset>("preset", "Classic view", "Sets the direction and the projection.",
                                   oneOf("custom front side top isometric dimetric trimetric cavalier cabinet "
                                         "one_point two_point three_point")),
  };
}

std::vector<Field> materialFields() {
  using M = Material;
  return {
      row<&M::ambient>("ambient", "ka", "Ambient reflectance. auto: the file's, or kd.", kColor),
      row<&M::diffuse>("diffuse", "kd", "Diffuse reflectance. auto: the file's, or light grey.", kColor),
      row<&M::specular>("specular", "ks", "Specular reflectance. auto: the file's, or 0.25.", kColor),
      row<&M::shininess>("shininess", "Shininess", "The specular exponent. auto: the file's, or 40.",
                         {.min = 0, .max = 10000, .logarithmic = true}),
      row<&M::opacity>("opacity", "Opacity", "1 is opaque. auto: the file's.", kFraction),
      row<&M::texture>("texture", "Texture", "auto (the file's), none, builtin:NAME or an image file.", kSource),
      row<&M::textureAlpha>("texture_alpha", "Alpha is opacity",
                            "The texture's alpha is opacity, whatever the model's file says."),
      row<&M::emission>("emission", "Emission", "Its own light, which lights nothing else. auto: the file's, or none.",
                        kColor),
      row<&M::metallic>("metallic", "Metallic", "For pbr: 1 is a metal. auto: the file's, or 0.", kFraction),
      row<&M::roughness>("roughness", "Roughness", "For pbr: 0 is polished. auto: the file's, or from the shininess.",
                         kFraction),
      row<&M::reflectivity>("reflectivity", "Mirror", "For phong: the share of its colour that is the reflected sky.",
                            kFraction),
      row<&M::specularMap>("specular_map", "Specular map", "An image that multiplies ks, named as a texture is.",
                           kSource),
      row<&M::normalMap>("normal_map", "Normal map", "An image of normals in the frame T, B, N, named as a texture is.",
                         kSource),
      row<&M::heightMap>("height_map", "Height map", "An image of heights, whose slopes take the normal map's place.",
                         kSource),
      row<&M::bump>("bump", "Bump", "Multiplies the mapped normal's x and y. auto: the file's, or 1.",
                    {.min = -10, .max = 10, .speed = 0.01}),
  };
}

std::vector<Field> objectFields() {
  using O = Object;
  using S = TransformStep;
  std::vector<Field> fields{
      row<&O::model>("model", "Model", "A model file, or builtin:NAME. Setting it one past the end adds an object.",
                     kSource),
      row<&O::name>("name", "Name", "Shown in lists and labels."),
      row<&O::detail>("detail", "Detail", "A built-in shape's segments around a circle.",
                      {.min = 3, .max = 512, .speed = 0.2}),
      row<&O::visible>("visible", "Visible", "A hidden object still carries its children."),
      row<&O::parent>("parent", "Parent", "The object in whose frame this one is placed; -1 is the world.",
                      kIndexOrNone),
      row<&O::order>("order", "Draw order", "Lower is drawn first; equals go by their place in the list.",
                     {.min = -1e6, .max = 1e6, .speed = 0.05}),
      row<&O::position>("position", "Position", "T in world = T·R·S."),
      row<&O::rotation>("rotation", "Rotation", "R, as Euler angles about x, y and z.", kAngle),
      row<&O::rotationOrder>("rotation_order", "Order", "The product as written: yxz is Ry·Rx·Rz.",
                             oneOf("yxz xyz xzy yzx zxy zyx")),
      derived<axisAngleKey, setAxisAngleKey>("axis_angle", "Axis, θ", "R, as an axis and an angle.", kFactor),
      derived<quaternionKey, setQuaternionKey>("quaternion", "q", "R, as a quaternion w, x, y, z.", {.speed = 0.004}),
      row<&O::scale>("scale", "Scale", "S. A negative factor mirrors.", kFactor),
      list<&O::steps>("steps", "Further steps, applied in order after T·R·S", 32,
                      {row<&S::kind>("kind", "Kind", "What the step does.", oneOf("translate rotate scale shear")),
                       row<&S::value>("value", "Value",
                                      "The offset, axis or factors; for a shear, x by y, x by z and y by z.", kFactor),
                       row<&S::angle>("angle", "Angle", "A rotation's angle.", kAngle)}),
      row<&O::matrix>("matrix", "World matrix", "Takes the place of the whole world matrix."),
      row<&O::spin>("spin", "Spin °/s", "How fast it turns about its own origin.", kAngle),
      row<&O::spinAxis>("spin_axis", "Spin axis", "The axis of that turn, in its parent's frame.", kFactor),
      row<&O::slide>("slide", "Slide", "It swings this far each way, once in four seconds."),
      row<&O::upAxis>("up_axis", "Up axis", "z stands a z-up model upright.", oneOf("y z")),
      row<&O::mendWinding>("mend_winding", "Mend winding",
                           "While cull.face is auto, turn a file wound inward and draw an open one two-sided."),
      row<&O::ownNormals>("own_normals", "Model's own normals",
                          "The model's normals and smoothing groups come before the crease angle."),
      row<&O::crease>("crease", "Crease", "Polygons that meet at more than this angle keep a sharp edge.",
                      {.min = 0, .max = 180, .speed = 0.5}),
      row<&O::mapping>("mapping", "Mapping", "Where texture coordinates come from; own falls back on box.",
                       oneOf("own planar box cylindrical")),
      group<&O::material>("material", "Material", materialFields()),
  };
  for (const Field& field : objectMotionFields()) fields.push_back(field);
  return fields;
}

std::vector<Field> lightFields() {
  using L = Light;
  constexpr FieldOptions kCone{.min = 0, .max = 90, .speed = 0.2};
  return {
      row<&L::type>("type", "Type", "A place, a direction, or a place with a cone.", oneOf("point directional spot")),
      row<&L::position>("position", "Position",
                        "In world space; if directional, the way to the light. auto: follows the camera."),
      row<&L::color>("color", "Colour", "Its colour and strength.", kColor),
      row<&L::intensity>("intensity", "Intensity", "Multiplies its colour.", {.min = 0, .speed = 0.02}),
      row<&L::attenuation>("attenuation", "c, l, q",
                           "A light with a place is divided by c + l·d + q·d² at the distance d.",
                           {.min = 0, .speed = 0.005}),
      row<&L::direction>("direction", "Direction", "The way that a spotlight shines. auto: towards AT.", kFactor),
      row<&L::inner>("inner", "Inner cone", "A spotlight is at full strength within this angle of its direction.",
                     kCone),
      row<&L::outer>("outer", "Outer cone", "Beyond this angle it gives nothing.", kCone),
  };
}

std::vector<Field> shadingFields() {
  using S = Shading;
  return {
      row<&S::mode>("mode", "Shading", "Where lighting is worked out. pbr: glTF's microfacets, at each fragment.",
                    oneOf("wireframe unlit flat gouraud phong pbr")),
      row<&S::normalMatrix>("normal_matrix", "Normals by", "L⁻ᵀ, or the mistaken L.", oneOf("inverse_transpose naive")),
      row<&S::ambient>("ambient", "Ambient", "The ambient term."),
      row<&S::diffuse>("diffuse", "Diffuse", "The diffuse term."),
      row<&S::specular>("specular", "Specular", "The specular term."),
      row<&S::specularModel>("specular_model", "Highlight",
                             "phong: (R·V)^shininess. blinn: (N·H)^shininess, with H = normalize(L + V).",
                             oneOf("phong blinn")),
      row<&S::srgb>("srgb", "sRGB", "Colour textures are decoded, numbers count as linear, and the result is encoded."),
      row<&S::decode>("decode", "Decode",
                      "What sRGB decodes: colour textures before filtering, or one of three mistakes.",
                      oneOf("colors nothing after_filtering everything")),
      row<&S::term>("term", "Term", "One factor of pbr's highlight alone, for the last light.",
                    oneOf("all distribution visibility fresnel")),
      row<&S::tangentMatrix>("tangent_matrix", "Tangents by", "L, or the mistaken L⁻ᵀ.",
                             oneOf("linear inverse_transpose")),
      row<&S::flipBitangent>("flip_bitangent", "Flip B if mirrored",
                             "B is reversed where texture coordinates are mirrored."),
  };
}

std::vector<Field> shadowFields() {
  using S = Shadow;
  return {
      row<&S::show>("show", "Shadow", "The objects cast a shadow. It turns the ground on."),
      row<&S::light>("light", "From light", "The light that casts it.", kLightIndex),
      row<&S::offset>("offset", "Depth offset", "Keeps a planar shadow from fighting with the ground."),
      row<&S::mask>("mask", "Mask", "Keeps a planar shadow's overlaps from darkening twice."),
      row<&S::method>("method", "Method", "planar: flattened onto the ground. map: by the depths that the light sees.",
                      oneOf("planar map")),
      row<&S::resolution>("resolution", "Resolution", "The shadow map's side, in texels.",
                          {.min = 16, .max = 2048, .logarithmic = true}),
      row<&S::bias>(
          "bias", "Bias",
          "How far a point moves towards the light before it is compared. auto: a few texels along its normal.",
          {.min = 0, .speed = 0.001}),
      row<&S::filter>("filter", "Filter", "What is averaged over neighbouring texels; the depths are the mistake.",
                      oneOf("none comparisons depths")),
      row<&S::radius>("radius", "Radius", "How many texels the filter reaches each way.",
                      {.min = 1, .max = 3, .speed = 0.02}),
  };
}

std::vector<Field> environmentFields() {
  using E = Environment;
  return {
      row<&E::sky>("sky", "Sky", "A cube map around the scene. Under pbr it takes the ambient light's place.",
                   oneOf("none studio day faces")),
      row<&E::intensity>("intensity", "Brightness", "Multiplies the sky.", {.min = 0, .max = 100, .speed = 0.01}),
      row<&E::show>("show", "Sky box", "The sky takes the background's place."),
      row<&E::dropTranslation>("drop_translation", "Drop the translation",
                               "The sky box is drawn without the view's translation, and so stays around EYE."),
      row<&E::size>("size", "Box size", "Half the sky box's side. auto: around the objects.", kPositive),
  };
}

std::vector<Field> blendFields() {
  using B = Blend;
  constexpr FieldOptions kFactors = oneOf(
      "zero one src_color one_minus_src_color dst_color one_minus_dst_color src_alpha one_minus_src_alpha dst_alpha "
      "one_minus_dst_alpha constant_color one_minus_constant_color constant_alpha one_minus_constant_alpha "
      "src_alpha_saturate");
  return {
      row<&B::order>("order", "Order", "sorted: far to near at every pixel. as_drawn: what GL does unaided.",
                     oneOf("sorted as_drawn")),
      row<&B::source>("source", "Source ×", "The factor on a translucent fragment's colour.", kFactors),
      row<&B::destination>("destination", "Dest. ×", "The factor on the colour that the pixel has so far.", kFactors),
      row<&B::constant>("constant", "Constant", "The colour and alpha of the constant factors.", kFraction),
      row<&B::premultiply>("premultiply", "Premultiply",
                           "The shader multiplies a translucent fragment's colour by its alpha."),
      row<&B::depthWrite>("depth_write", "Write depth",
                          "Translucent fragments write depth; under as_drawn they hide what is drawn later."),
      derived<blendPresetOf, setBlendPreset>("preset", "Blend", "Sets both factors and premultiply.",
                                             oneOf("custom over premultiplied additive multiplying")),
  };
}

std::vector<Field> showFields() {
  using S = Show;
  return {
      row<&S::axes>("axes", "Axes", "The axes of the observer's space."),
      row<&S::grid>("grid", "Grid", "A grid on the ground."),
      row<&S::camera>("camera", "EYE, AT, UP", "The camera, with u, v and n."),
      row<&S::frustum>("frustum", "Frustum", "The view volume, with its near and far planes."),
      row<&S::imagePlane>("image_plane", "Image plane", "The live picture on the image plane."),
      row<&S::lights>("lights", "Lights", "The lights."),
      row<&S::lightFrustum>("light_frustum", "Light's frustum",
                            "The frustum of the shadow map, with its depths on it."),
      row<&S::skyCube>("sky_cube", "Sky's cube", "The cube map, around the probed point or else where the sky box is."),
      row<&S::pinhole>("pinhole", "Pinhole", "The upside-down picture behind the centre of projection."),
      row<&S::rays>("rays", "Projection lines", "Projection lines through points of the picked object."),
      row<&S::similarTriangles>("similar_triangles", "Similar triangles", "Why the picked vertex is foreshortened."),
      row<&S::vanishing>("vanishing", "Vanishing points", "Where the picked object's axes meet, with guide lines."),
      row<&S::objectAxes>("object_axes", "Object axes", "Each object's own frame."),
      row<&S::turning>("turning", "Positive turns", "The positive sense of rotation about each axis."),
      row<&S::names>("names", "Names", "Each object's name."),
      row<&S::normals>("normals", "Normals", "The picked object's normals, as the normal matrix carries them.",
                       oneOf("off vertex face")),
      row<&S::edges>("edges", "Edges", "Polygon edges over the shading."),
      row<&S::vertices>("vertices", "Vertices", "Vertices over the shading."),
      row<&S::fates>("fates", "Colour by fate", "The observer colours triangles by what the camera does to them."),
      row<&S::clipping>("clipping", "Clip the triangle", "What clipping leaves of the picked triangle."),
      row<&S::footprint>("footprint", "Footprint",
                         "The probed pixel's outline on the surface, and in the texture pane on the mipmap levels."),
      row<&S::clipPlanes>("clip_planes", "Planes", "How many of the six planes have cut so far. auto: all.",
                          {.min = 0, .max = 6, .speed = 0.03}),
      row<&S::rotation>("rotation", "Show as", "The form in which the picked object's rotation is explained.",
                        oneOf("off euler axis_angle quaternion matrix")),
      row<&S::rotationPoint>("rotation_point", "Point p", "The point whose circle about the axis is drawn."),
      row<&S::variable>("variable", "As a picture",
                        "A shader's variable to draw in place of the colour, such as pixel.N or point.vUv."),
      row<&S::variableRange>("variable_range", "Black, white", "Its values that show as black and as white.", kFactor),
      row<&S::arrow>("arrow", "As an arrow", "A shader's variable that the observer draws as an arrow."),
      row<&S::arrowSpace>("arrow_space", "Its space", "The space that the arrow's numbers are in.",
                          oneOf("world camera object")),
  };
}

/// What is drawn, and how the pipeline is set.
std::vector<Field> pipelineFields() {
  return {
      group<&Scene::camera>("camera", "Camera", cameraFields()),
      list<&Scene::objects>("objects", "Objects", 10000, objectFields()),
      list<&Scene::lights>("lights", "Lights", kMaxLights, lightFields()),
      row<&Scene::ambient>("ambient", "Ambient", "Light that reaches everything.", kColor),
      row<&Scene::background>("background", "Background", "The colour where nothing is drawn.", kColor),
      group<&Scene::shading>("shading", "Shading", shadingFields()),
      group<&Scene::cull>(
          "cull", "Culling",
          {row<&Cull::face>("face", "Cull", "The side that is dropped. auto: back, but none for a file that needs it.",
                            oneOf("auto none back front")),
           row<&Cull::front>("front", "Front is", "The winding that counts as the front.", oneOf("ccw cw")),
           row<&Cull::fixMirror>("fix_mirror", "Correct mirrors", "Swap the front winding where det L < 0."),
           row<&Cull::frustum>("frustum", "Frustum culling", "The CPU skips objects wholly outside the frustum.")}),
      group<&Scene::depth>(
          "depth", "Depth",
          {row<&Depth::test>("test", "Depth test", "The nearest fragment wins; without it, the last."),
           row<&Depth::bits>("bits", "Bits", "The depth buffer's size; 32 is floating point.", oneOf("16 24 32"))}),
      group<&Scene::blend>("blend", "Blending", blendFields()),
      row<&Scene::antialias>("antialias", "Antialias", "4× multisampling; off in the raster, depth and probe views."),
      group<&Scene::texture>(
          "texture", "Texture",
          {row<&Texturing::wrap>("wrap", "Wrap", "What lies outside 0 to 1.", oneOf("repeat mirror clamp")),
           row<&Texturing::filter>("filter", "Filter", "The nearest texel, or a blend of four.",
                                   oneOf("nearest linear")),
           row<&Texturing::mipmap>("mipmap", "Mipmap", "How smaller copies are chosen.", oneOf("none nearest linear")),
           row<&Texturing::interpolation>("interpolation", "Interpolate", "With the divide by w, or without.",
                                          oneOf("perspective affine")),
           row<&Texturing::repeat>("repeat", "Repeat", "Multiplies every texture coordinate.",
                                   {.min = -1000, .max = 1000, .speed = 0.02}),
           row<&Texturing::units>("units", "Units", "How coordinates are shown.", oneOf("normalized texels")),
           row<&Texturing::level>("level", "Level", "The mipmap level that is read. auto: from the pixel's footprint.",
                                  {.min = 0, .max = 14, .speed = 0.02}),
           row<&Texturing::tintLevels>("tint_levels", "Tint the levels", "Gives each mipmap level its own colour.")}),
      group<&Scene::raster>(
          "raster", "Rasterizer",
          {row<&Raster::coarse>("coarse", "Big pixels", "Draw at a low resolution and show the pixel grid."),
           row<&Raster::rows>("rows", "Rows", "Its height in pixels.", {.min = 2, .max = 120, .speed = 0.1}),
           row<&Raster::walk>("walk", "Walk", "Step through the picked triangle's edges or its fill.",
                              oneOf("off dda scanline")),
           row<&Raster::step>("step", "Step", "How many pixels have been set. auto: all.",
                              {.min = 0, .max = 1e6, .speed = 0.15}),
           row<&Raster::sampling>("sampling", "Samples",
                                  "Four samples with one shading, or with one each, also in big and probed pixels.",
                                  oneOf("centre multisample supersample"))}),
      group<&Scene::ground>(
          "ground", "Ground",
          {row<&Ground::show>("show", "Ground", "A level square under the objects."),
           row<&Ground::height>("height", "Height", "Its y. auto: that of the lowest point."),
           row<&Ground::size>("size", "Size", "Half its side, about the origin. auto: around the objects.", kPositive),
           row<&Ground::color>("color", "Colour", "Its ka and kd.", kColor)}),
      group<&Scene::shadow>("shadow", "Shadow", shadowFields()),
      group<&Scene::environment>("environment", "Environment", environmentFields()),
      row<&Scene::handedness>("handedness", "Handedness", "The system in which the numbers are read.",
                              oneOf("right left")),
      row<&Scene::negateZ>("negate_z", "Negate z", "Negates z of objects, lights and camera."),
      row<&Scene::recenter>("recenter", "Recentre", "Draws each model that lies far from the origin shifted to it."),
      row<&Scene::upload>("upload", "Vertices sent", "Whether vertex arrays stay on the GPU.",
                          oneOf("once every_frame")),
      group<&Scene::animation>(
          "animation", "Animation",
          {row<&Animation::playing>("playing", "Play", "The clock runs."),
           row<&Animation::time>("time", "Time", "Seconds on the clock.", {.min = 0, .speed = 0.02})}),
  };
}

/// What is shown about it.
std::vector<Field> teachingFields() {
  using V = ViewSettings;
  return {
      group<&Scene::view>(
          "view", "View",
          {row<&V::layout>("layout", "Layout", "The views in the window. model: the camera's alone, in studio light.",
                           oneOf("camera observer split four texture model")),
           row<&V::space>("space", "Space", "The space that the observer shows.",
                          oneOf("object world translated camera unflipped clip ndc window")),
           row<&V::morph>("morph", "Morph", "How far the observer has gone on towards the next space.", kFraction),
           derived<morphOf, setMorph>("scrub", "Scrub", "Space and morph as one number: 0 is object, 7 window.",
                                      {.min = 0, .max = 7, .speed = 0.01}),
           row<&V::stage>("stage", "Stage", "The stage whose controls the panel shows.",
                          oneOf("matrices object world camera clip rasterizer fragment merger compare")),
           row<&V::shader>("shader", "Shader",
                           "The GLSL on show: 0 vertex, 1 fragment, then what they include; -1 none.",
                           {.min = -1, .max = 23, .speed = 0.03}),
           row<&V::picture>("picture", "Picture", "What the camera's view shows.",
                            oneOf("color normals depth linear_depth inverse_w overdraw shadow_map"))}),
      group<&Scene::observer>(
          "observer", "Observer",
          {row<&Observer::yaw>("yaw", "Yaw", "Its bearing; 0 looks from +z and 90 from +x.", kAngle),
           row<&Observer::pitch>("pitch", "Pitch", "Its elevation.", {.min = -90, .max = 90, .speed = 0.4}),
           row<&Observer::zoom>("zoom", "Zoom", "1 shows the whole focus.",
                                {.min = 0.001, .max = 1000, .logarithmic = true}),
           row<&Observer::pan>("pan", "Pan", "Right and up, in radii of the focus.",
                               {.min = -1000, .max = 1000, .speed = 0.004}),
           row<&Observer::focus>("focus", "Focus",
                                 "Centre and radius of what it frames in world space. auto: all that is shown.")}),
      group<&Scene::show>("show", "Overlays", showFields()),
      group<&Scene::pick>(
          "pick", "Selection",
          {row<&Pick::object>("object", "Object", "The object that panels and overlays speak of.",
                              {.min = 0, .max = 10000, .speed = 0.03}),
           row<&Pick::node>("node", "Node", "One of its model's nodes or joints, from 0; -1 is none.", kIndexOrNone),
           row<&Pick::vertex>("vertex", "Vertex", "One of its positions, from 0 in file order; -1 is none.",
                              kIndexOrNone),
           row<&Pick::triangle>("triangle", "Triangle", "One of its triangles, from 0; -1 is none.", kIndexOrNone),
           row<&Pick::light>("light", "Light", "The light that the panel edits.", kLightIndex),
           row<&Pick::handle>("handle", "Gizmo on", "What carries the gizmo.",
                              oneOf("none object eye at up near far light a b c p0 p1 p2 p3")),
           row<&Pick::tool>("tool", "Gizmo", "What dragging it does.", oneOf("move rotate scale")),
           row<&Pick::axes>("axes", "Along", "The axes it uses.", oneOf("world own"))}),
      group<&Scene::probe>("probe", "Probe",
                           {row<&Probe::show>("show", "Probe a pixel", "Explain one pixel of the camera's picture."),
                            row<&Probe::at>("at", "At", "Its place, as fractions of the picture from the bottom left.",
                                            {.min = 0, .max = 1, .speed = 0.001})}),
      group<&Scene::vectors>(
          "vectors", "Vector products",
          {row<&Vectors::show>("show", "Product", "The product that the observer draws.",
                               oneOf("off dot cross tensor")),
           row<&Vectors::a>("a", "a", "The first vector."), row<&Vectors::b>("b", "b", "The second vector."),
           row<&Vectors::c>("c", "c", "The vector that a⊗b acts on.")}),
      group<&Scene::slerp>(
          "slerp", "Slerp",
          {row<&Slerp::show>("show", "Slerp beside Euler", "Draw the picked object twice, turned each way."),
           row<&Slerp::from>("from", "From", "The first orientation, as Euler angles.", kAngle),
           row<&Slerp::to>("to", "To", "The last.", kAngle),
           row<&Slerp::t>("t", "t", "How far along; the clock swings it to and fro.", kFraction),
           row<&Slerp::shortest>("shortest", "Short way", "Negate one end where q₀·q₁ < 0.")}),
      group<&Scene::compare>(
          "compare", "Compare",
          {row<&Compare::mode>("mode", "Compare", "How the variants share the view.", oneOf("off side wipe")),
           row<&Compare::wipe>("wipe", "Wipe", "Where the first and second wipe stand.", kFraction),
           list<&Compare::variants>(
               "variants", "Variants", kMaxVariants,
               {row<&Variant::label>("label", "Label", "Its title."),
                row<&Variant::set>("set", "Set", "What it changes: KEY=VALUE, several parted by semicolons.")})}),
  };
}

}  // namespace

const std::vector<Field>& sceneFields() {
  static const std::vector<Field> fields = [] {
    std::vector<Field> all = pipelineFields();
    for (const Field& field : teachingFields()) all.push_back(field);
    for (const Field& field : motionFields()) all.push_back(field);
    return all;
  }();
  return fields;
}

}  // namespace pinhole
