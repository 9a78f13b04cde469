// Zip files, STL and PLY, and what downloads bring to OBJ and OFF.

#include <gmock/gmock.h>

#include <span>

#include "geometry/surface.h"
#include "import/image_formats.h"
#include "import/texture_set.h"
#include "import/zip.h"
#include "loading.h"
#include "mesh_area.h"
#include "platform/base64.h"
#include "zip_writer.h"

namespace pinhole {
namespace {

using test::littleEndian;
using test::zipOf;
using testing::Each;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::StartsWith;
using testing::ThrowsMessage;

const std::string kRed = pngOf({255, 0, 0, 255});
const std::string kTriangle = "v 0 0 0\nv 2 0 0\nv 0 3 0\nvt 0 0\nusemtl m\nf 1/1 2/1 3/1\n";

template <typename Number>
std::string binary(std::initializer_list<Number> numbers, bool bigEndian = false) {
  std::string bytes;
  for (const Number& number : numbers) {
    bytes.append(reinterpret_cast<const char*>(&number), sizeof number);
    if (bigEndian) std::reverse(bytes.end() - sizeof number, bytes.end());
  }
  return bytes;
}

/// Two triangles of area 2 and 2·√1.25 that meet at 26.6°, with normals of zero.
std::string binaryRoof(std::string header, std::uint32_t count = 2) {
  header.resize(80, ' ');
  return header + littleEndian(count, 4) + binary<float>({0, 0, 0, 0, 0, 0, 0, 2, 0, -2, 0, 0}) + littleEndian(0, 2) +
         binary<float>({0, 0, 0, -0.0F, 0, 0, 2, 0, 1, 0, 2, 0}) + littleEndian(0, 2);
}

TEST(Zip, ListsAndReadsItsFiles) {
  const ZipFiles zip(zipOf({{"a/", ""},
                            {"a\\b.txt", "one"},
                            {"__MACOSX/a/._b.txt", "x"},
                            {"../../c.txt", "two"},
                            {"/c.txt", "three"},
                            {"empty", ""}}),
                     "z.zip");
  EXPECT_THAT(zip.names(), ElementsAre("z.zip/(5) c.txt", "z.zip/a/b.txt", "z.zip/c.txt", "z.zip/empty"));
  EXPECT_THAT(zip.list("z.zip/a"), ElementsAre("b.txt"));
  EXPECT_EQ(zip.read("z.zip/a/b.txt", 3), "one");
  EXPECT_EQ(zip.read("z.zip/(5) c.txt", 9), "three");
  EXPECT_EQ(zip.read("z.zip/empty", 9), "");
  EXPECT_THROW(zip.read("z.zip/a/b.txt", 2), InputError);
  EXPECT_THAT(ZipFiles(zipOf({}), "z.zip").names(), IsEmpty());
}

TEST(Zip, RefusesWhatIsDamagedOrTooLarge) {
  const std::string good = zipOf({{"a", "12345678"}, {"b", "9"}});
  const auto reading = [](const std::string& bytes, std::uint64_t limit = 9) {
    return [=] { ZipFiles(bytes, "z.zip", limit).read("z.zip/a", 9); };
  };
  EXPECT_NO_THROW(reading(good)());
  EXPECT_THAT(reading(good, 8), ThrowsMessage<InputError>(HasSubstr("z.zip: unpacked, it is larger than the limit")));
  EXPECT_THAT(reading("<html>"), ThrowsMessage<InputError>(HasSubstr("not a zip file")));
  EXPECT_THAT(reading(good.substr(0, 60)), ThrowsMessage<InputError>(HasSubstr("cut short")));
  std::string changed = good;
  changed[changed.find("345")] = 'x';
  EXPECT_THAT(reading(changed), ThrowsMessage<InputError>(HasSubstr("z.zip/a: the zip file is damaged")));
  changed = good;
  changed[changed.find("PK\1\2") + 8] = 1;  // The flag for encryption.
  EXPECT_THAT(reading(changed), ThrowsMessage<InputError>(HasSubstr("needs a password")));
}

TEST(Zip, TheModelAndItsTexturesAreFoundAlsoInAZipWithin) {
  const std::string inner =
      zipOf({{"m.obj", "mtllib m.mtl\n" + kTriangle}, {"M.MTL", "newmtl m\nmap_Kd C:\\art\\old wall.tga\n"}});
  const Model model = load("a/d.zip", zipOf({{"license.txt", "1 0\n0 0 0"},
                                             {"m.stl", binaryRoof("")},
                                             {"source/m.zip", inner},
                                             {"textures/old_wall.png", kRed}}));
  EXPECT_EQ(areaOf(model.meshes[0]), 3);
  EXPECT_EQ(model.materials[0].diffuseMap.texture->file, "a/d.zip/textures/old_wall.png");
  EXPECT_THAT(model.files, ElementsAre("a/d.zip"));
  EXPECT_THAT(model.notices, IsEmpty());

  const Model alone = load("a/d.zip", inner, {{"a/old wall.tga", kRed}});
  EXPECT_FALSE(alone.materials[0].diffuseMap.texture) << "nothing outside the zip is read";
  EXPECT_THAT(load("d.zip", zipOf({{"a.stl", binaryRoof("", 1).substr(0, 134)}, {"b.stl", binaryRoof("")}})).notices,
              ElementsAre(HasSubstr("2 models, and \"b.stl\" is shown")));
  EXPECT_THAT(errorOf("d.zip", zipOf({{"x/m.obj", "\nv 1"}})), StartsWith("d.zip/x/m.obj:2: "));
  EXPECT_THAT(errorOf("d.zip", zipOf({{"a.png", kRed}})), HasSubstr("holds no glTF"));
}

TEST(Zip, ZipsWithinCountTowardsTheLimit) {
  std::string claiming = zipOf({{"m.obj", kTriangle}});
  claiming.replace(claiming.find("PK\1\2") + 24, 4, littleEndian(1'500'000'000, 4));
  EXPECT_EQ(errorOf("d.zip", zipOf({{"a.zip", claiming}, {"b.zip", claiming}})),
            "d.zip: unpacked, it is larger than the limit of 2000 MB");
}

TEST(OtherFormats, AreNamedWithTheWayToGltf) {
  for (const auto& [ending, name] :
       Texts{{"FBX", "FBX"}, {"dae", "DAE"}, {"3ds", "3DS"}, {"blend", "BLEND"}, {"usdz", "USDZ"}}) {
    const auto tellsHow = testing::AllOf(HasSubstr(name), HasSubstr("Export > glTF 2.0"));
    EXPECT_THAT(errorOf("m." + ending, "x"), tellsHow);
    EXPECT_THAT(errorOf("d.zip", zipOf({{"source/m." + ending, "x"}})), tellsHow);
  }
  EXPECT_THAT(likeliestModels({"d.zip", "m.fbx", "license.txt", "scene.gltf"}), ElementsAre("scene.gltf"));
  EXPECT_THAT(likeliestModels({"m.fbx", "license.txt"}), ElementsAre("m.fbx"));
}

TEST(Stl, TextAndBinaryGiveSharedVerticesAndSmoothNormals) {
  const std::string text =
      "solid one\r\n facet normal 0 0 0\r\n outer loop\r\n vertex 0 0 0\r\n vertex 0 2e0 0\r\n vertex -2 0 0\r\n "
      "endloop\r\n"
      "endfacet\r\nendsolid one\r\nSOLID vertex\nFACET NORMAL nan nan nan OUTER LOOP VERTEX -0 0 0 VERTEX 2 0 1,0\n"
      "VERTEX 0 2 0 ENDLOOP ENDFACET\nENDSOLID";
  for (const std::string& bytes :
       {text, binaryRoof("plain"), binaryRoof("solid facet"), binaryRoof("", 0), binaryRoof("solid") + "\n"}) {
    const Model model = load("m.STL", bytes);
    EXPECT_THAT(model.meshes[0].corners, ElementsAre(0, 1, 2, 0, 3, 1));
    EXPECT_NEAR(areaOf(model.meshes[0]), 2 + 2 * std::sqrt(1.25), 1e-6);
    EXPECT_THAT(model.notices, IsEmpty());
    EXPECT_NEAR(makeSurface(model, {}).normals[0].x, -std::sin(std::atan(0.5) / 2), 1e-4);
    EXPECT_EQ(makeSurface(model, {.creaseAngle = 20}).positions.size(), 6U);
  }
}

TEST(Stl, VerticesAreSharedAcrossALongFile) {
  std::string file = std::string(80, ' ') + littleEndian(20001, 4);
  for (int i = 0; i < 20000; ++i) {  // A strip of 9,000 triangles, more than twice over.
    file.append(12, '\0');
    for (int k = i % 9000; k < i % 9000 + 3; ++k)
      file += binary<float>({static_cast<float>(k), k % 2 ? 1.0F : 0.0F, 0});
    file.append(2, '\0');
  }
  const Model model = load("m.stl", file + std::string(50, '\xff'));
  EXPECT_EQ(model.meshes[0].positions.size(), 9002U + 1);
  EXPECT_EQ(areaOf(model.meshes[0]), 20000);
  EXPECT_THAT(model.notices, testing::Contains(HasSubstr("not numbers")));
}

TEST(Stl, NamesThePlaceAndTheCause) {
  EXPECT_THAT(errorOf("m.stl", binaryRoof("solid", 3)), HasSubstr("its header counts 3 triangles, and it holds 2"));
  EXPECT_EQ(errorOf("m.stl", "solid\nfacet\nvertex 1 x 0"), "m.stl:3: expected a coordinate, but found \"x\"");
  EXPECT_EQ(errorOf("m.stl", "solid\nfacet\nvertex 1 0 0\nendloop"),
            "m.stl:4: a facet needs 3 vertices, and this one has 1");
  EXPECT_EQ(errorOf("m.stl", "solid\nfacet\nvertex 1 0 0"), "m.stl:3: the file ends within a facet");
  EXPECT_EQ(errorOf("m.stl", "<html>"), "m.stl: this is not an STL model");
}

TEST(Ply, ReadsAnyTypesAndOrderAsTextAndInBothByteOrders) {
  const std::string header =
      " 1.0\r\ncomment end_header\r\nelement face 1\r\nproperty list uint8 float other\r\nproperty list ushort short "
      "vertex_index\r\n"
      "element camera 1\r\nproperty char k\r\nelement vertex 4\r\nproperty uchar blue\r\nproperty double z\r\nproperty "
      "int16 x\r\n"
      "property uchar red\r\nproperty float y\r\nproperty uchar green\r\nend_header\r\n";
  Texts bodies{
      {"ascii", "1 0.5 4 0 1 2 3\r\n-1\r\n10 1 0 255 0 51\r\n10 1 -2 255 0 51\r\n10 1 -2 255 3 51\r\n10 1 0 255 3 51"}};
  for (const bool big : {false, true}) {
    std::string& body = bodies[big ? "binary_big_endian" : "binary_little_endian"];
    body = "\1" + binary({0.5F}, big) + binary<std::int16_t>({4, 0, 1, 2, 3}, big) + "\xff";
    for (const auto& [x, y] : {std::pair<std::int16_t, float>(0, 0), {-2, 0}, {-2, 3}, {0, 3}}) {
      body += "\n" + binary({1.0}, big) + binary({x}, big) + "\xff" + binary({y}, big) + "\x33";
    }
  }
  for (const auto& [format, body] : bodies) {
    const std::string file = std::string("ply\r\nformat ").append(format).append(header).append(body);
    const Mesh mesh = load("m.ply", file).meshes[0];
    EXPECT_EQ(mesh.positions.at(2), glm::vec3(-2, 3, 1)) << format;
    EXPECT_EQ(mesh.polygonCount(), 1U);
    EXPECT_EQ(areaOf(mesh), 6);
    EXPECT_LT(glm::distance(mesh.colors.at(3), glm::vec4(1, 0.2, 10 / 255.0, 1)), 1e-6);
    EXPECT_THAT(errorOf("m.ply", file.substr(0, file.size() - 3)), StartsWith("m.ply:")) << "cut short";
  }
}

std::string plyOf(const std::string& vertexProperties, const std::string& rest) {
  return "ply\nformat ascii 1.0\nelement vertex 3\nproperty float x\nproperty float y\nproperty float z\n" +
         vertexProperties + rest;
}

TEST(Ply, ReadsTexturesFaceColoursStripsAndPoints) {
  const std::string face = "element face 2\nproperty list uchar int vertex_indices\n";
  const std::string vertices = "end_header\n0 0 0\n1 0 0\n0 1 0\n";
  const Model mapped = load("m.ply",
                            plyOf("comment TextureFile gone.png\ncomment TextureFile <this> Wall.png\n",
                                  face + "property list uchar float texcoord\nproperty int texnumber\n" + vertices +
                                      "3 0 1 2 6 0 0 1 0 0 1 0\n3 0 1 2 6 0 0 1 0 .5 .25 1\n"),
                            {{"m wall.png", kRed}});
  EXPECT_EQ(mapped.meshes[0].uvs.at(mapped.meshes[0].uvIndices()[5]), glm::vec2(0.5, 0.25));
  EXPECT_EQ(mapped.materials.at(mapped.meshes[0].materialOf(1)).diffuseMap.texture->file, "m wall.png");
  EXPECT_THAT(mapped.files, ElementsAre("m.ply", "m wall.png"));
  EXPECT_THAT(mapped.notices, testing::Contains(HasSubstr("gone.png")));

  const Model painted =
      load("m.ply", plyOf("", face + "property uchar red\nproperty uchar green\nproperty uchar blue\n" + vertices +
                                  "3 0 1 2 0 0 0\n3 0 1 2 0 255 0\n"));
  EXPECT_EQ(painted.materials.at(painted.meshes[0].materialOf(1)).diffuse, Vec3(0, 1, 0));
  const std::string uvs =
      plyOf("property float t\nproperty float s\nelement tristrips 1\nproperty list int int vertex_indices\n",
            "end_header\n0 0 0 0 0\n1 0 0 .5 1\n0 1 0 0 0\n8 0 1 2 0 -1 2 1 0\n");
  EXPECT_EQ(load("m.ply", uvs).meshes[0].uvs.at(1), glm::vec2(1, 0.5));
  EXPECT_THAT(load("m.ply", uvs).meshes[0].corners, ElementsAre(0, 1, 2, 2, 1, 0, 2, 1, 0));
  EXPECT_THAT(load("m.ply", plyOf("", "end_header\n0 0 0\nnan nan nan\n0 1 0\n")).meshes[0].points, ElementsAre(0, 2));

  EXPECT_EQ(errorOf("m.ply", plyOf("", face + vertices + "3 0 1 2\n3 0 1 3\n")),
            "m.ply:14: \"face\" 1: there is no vertex 3: they are numbered from 0 to 2");
  EXPECT_EQ(errorOf("m.ply", plyOf("property real w\n", vertices)), "m.ply:7: there is no property type \"real\"");
  EXPECT_THAT(errorOf("m.ply", plyOf("", "element face 99999999\nproperty int a\n" + vertices)),
              HasSubstr("too short"));
}

TEST(Off, IsReadAsBinary) {
  const std::string file = "COFF BINARY\n" + binary({3, 1, 0}, true) +
                           binary<float>({0, 0, 0, 1, 0, 0, 1, 2, 0, 0, 1, 0, 0, 1, 0, 3, 0, 1, 0, 0, 1}, true) +
                           binary({3, 0, 1, 2, 3}, true) + binary<float>({0, 0.5, 1}, true);
  const Model model = load("m.off", file);
  EXPECT_EQ(areaOf(model.meshes[0]), 3);
  EXPECT_THAT(model.meshes[0].colors, Each(glm::vec4(1, 0, 0, 1)));
  EXPECT_EQ(model.materials[0].diffuse, Vec3(0, 0.5, 1));
  EXPECT_EQ(errorOf("m.off", file.substr(0, 50)), "m.off: the binary data is cut short");
}

TEST(Obj, TakesMaterialsFromItsOwnTextWithAllTheirMaps) {
  // Heights that rise to the right by 102/255 a texel, over a hundredth of the width of 500.
  std::vector<std::uint8_t> ramp(4 * 500, 255);
  for (int i = 0; i < 12; ++i) ramp[i] = i % 4 == 3 ? 255 : i / 4 * 102;
  for (int i = 12; i < 2000; ++i) ramp[i] = i % 4 == 3 ? 255 : 204;
  const Texts images{{"r.png", kRed}, {"n.png", pngOf({128, 128, 255, 255})}, {"h.png", pngOf(ramp)}};
  const Model model =
      load("m.obj",
           kTriangle + "newmtl m\nKd 0 1 0\nKa x\nmap_Ks r.png\nmap_Ke r.png\nmap_Bump -bm 0.5 n.png\nmap_Ns r.png\n",
           images);
  const FileMaterial& material = model.materials[0];
  EXPECT_EQ(material.diffuse, Vec3(0, 1, 0));
  EXPECT_EQ(material.emission, Vec3(1));
  EXPECT_EQ(material.specularMap.texture->file, "r.png");
  EXPECT_THAT(material.normalMap.texture->image.rgba, ElementsAre(128, 128, 255, 255));
  EXPECT_EQ(material.normalScale, 0.5);
  EXPECT_THAT(model.files, ElementsAre("m.obj", "n.png", "r.png"));
  EXPECT_THAT(model.notices, ElementsAre(StartsWith("m.obj:9: "), HasSubstr("\"map_Ns\" are not drawn")));

  // A slope of 2 gives the normal (−2, 0, 1)/√5.
  const Model bumped = load("m.obj", kTriangle + "newmtl m\nbump h.png\n", images);
  EXPECT_THAT(std::span(bumped.materials[0].normalMap.texture->image.pixel(1, 0), 3), ElementsAre(13, 128, 185));
}

TEST(Obj, UdimTilesLieSideBySide) {
  const Model model =
      load("m.obj", kTriangle + "vt 1.5 1.5\nnewmtl m\nmap_Kd t.<UDIM>.png\n",
           {{"t.1001.png", kRed}, {"t.1002.png", pngOf({0, 255, 0, 255})}, {"t.1012.png", pngOf({0, 0, 255, 255})}});
  const TextureMap& map = model.materials[0].diffuseMap;
  EXPECT_EQ(map.uvScale, Vec2(0.5));
  EXPECT_THAT(map.texture->image.rgba, ElementsAre(255, 0, 0, 255, 0, 255, 0, 255, 204, 204, 204, 255, 0, 0, 255, 255));
  EXPECT_EQ(model.files.size(), 4U);
}

TEST(Obj, OnlyPolygonsThatCrossThemselvesGetThatNotice) {
  const std::string vertices = "v 0 0 0\nv 2 0 0\nv 2 2 0\nv 0 2 0\nv 1.5 0.5 0\nv 0 2 3\n";
  EXPECT_THAT(load("m.obj", vertices + "f 1 2 3 5\nf 5 1 2 3\nf 1 2 3 6").notices, IsEmpty());
  EXPECT_THAT(load("m.obj", vertices + "f 1 3 2 4").notices, ElementsAre(HasSubstr("cross themselves, 1 in all")));
}

TEST(Images, WebpIsReadUprightWithItsAlpha) {
  // Lossless, from ImageMagick: red above a half-clear blue.
  const std::string webp = fromBase64("UklGRiAAAABXRUJQVlA4TBMAAAAvAEAAEA8Q+z//B/yPChMQ0f8QAA==").value();
  const Texture texture = loadTexture(filesOf({{"t.webp", webp}}), "t.webp");
  EXPECT_THAT(texture.image.rgba, ElementsAre(0, 0, 255, 127, 255, 0, 0, 255));
  EXPECT_EQ(texture.transparency, Transparency::blended);
  EXPECT_THROW(loadTexture(filesOf({{"t.webp", webp.substr(0, 32)}}), "t.webp"), InputError);
}

TEST(Images, PastTheBudgetOfTexelsTheLargestAreHalved) {
  const std::string wide = encodePng(blankImage({32, 16}), true);
  const std::string small = encodePng(blankImage({8, 8}), true);
  // The sizes as read, and then the notices.
  const auto read = [](std::int64_t budget, const std::vector<std::string>& images) {
    const MemoryFiles files = filesOf({});
    Notices notices;
    TextureSet set(files, notices, budget);
    for (std::size_t i = 0; i < images.size(); ++i) set.embed(std::to_string(i), images[i]);
    set.load(Progress());
    std::vector<std::string> said;
    for (std::size_t i = 0; i < images.size(); ++i) {
      const Image& image = set[std::to_string(i)]->image;
      said.push_back(std::to_string(image.width) + "x" + std::to_string(image.height));
    }
    notices.appendTo(said);
    return said;
  };
  EXPECT_THAT(read(512 + 64, {wide, small}), ElementsAre("32x16", "8x8"));
  EXPECT_THAT(read(512 + 63, {wide, small}), ElementsAre("16x8", "8x8", HasSubstr("reduced to 16 texels a side")));
  EXPECT_THAT(read(32 + 63, {wide, small}), ElementsAre("4x2", "4x4", HasSubstr("reduced to 4 texels a side")));
  EXPECT_THAT(read(1, {wide}), ElementsAre("32x16")) << "a model's only image stays whole";
}

TEST(Images, ThatAreReducedAreTheirOwnMipmaps) {
  for (const int height : {32, 30}) {  // One is halved in strips.
    Image image{7, height};
    for (int i = 0; i < 4 * 7 * height; ++i) image.rgba.push_back(static_cast<std::uint8_t>(i * i % 251));
    EXPECT_EQ(decodeTexture(encodePng(image, true), "t.png", 8).image.rgba, mipmapsOf(image)[1].rgba);
  }
}

}  // namespace
}  // namespace pinhole
