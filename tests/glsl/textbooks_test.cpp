// Shaders in the manners of several textbooks, and the uniforms that are the user's own.

#include "glsl/shaders.h"

namespace pinhole {
namespace {

/// Each lights by kd·N·L.
const std::vector<ShaderEdits> kManners{
    {{"phong.vert",
      "#version 300 es\nuniform mat4 worldMat, viewMat, projMat;\nlayout(location = 0) in vec3 "
      "position;\nlayout(location = 1) in vec3 normal;\n"
      "layout(location = 2) in vec2 texCoord;\nout vec3 v_normal;\nout vec2 v_texCoord;\nvoid main() {\n"
      "v_normal = normalize(transpose(inverse(mat3(worldMat))) * normal); v_texCoord = texCoord;\n"
      "gl_Position = projMat * viewMat * worldMat * vec4(position, 1.0); }"},
     {"phong.frag",
      "#version 300 es\nprecision mediump float;\nuniform sampler2D colorMap;\nuniform vec3 lightDir, srcDiff, "
      "matDiff, matEmit;\nin vec3 v_normal;\n"
      "in vec2 v_texCoord;\nlayout(location = 0) out vec4 fragColor;\nvoid main() { fragColor = vec4(matEmit + "
      "texture(colorMap, v_texCoord).rgb *"
      "matDiff * srcDiff * max(dot(normalize(v_normal), lightDir), 0.0), 1.0); }"}},
    {{"phong.vert",
      "#version 330 core\nlayout (location = 0) in vec3 aPos;\nlayout (location = 1) in vec2 aTexCoords;\nlayout "
      "(location = 2) in vec3 aNormal;\n"
      "out vec3 FragPos, Normal;\nuniform mat4 model, view, projection;\nvoid main() { FragPos = vec3(model * "
      "vec4(aPos, 1.0));\n"
      "Normal = mat3(transpose(inverse(model))) * aNormal; gl_Position = projection * view * vec4(FragPos, 1.0f); }"},
     {"phong.frag",
      "#version 330 core\nout vec4 FragColor;\nin vec3 Normal, FragPos;\nstruct Material { vec3 diffuse; float "
      "shininess; };\nuniform Material material;\n"
      "uniform vec3 lightPos, lightColor;\nuniform float gain = 2;\nfloat halved(float x) { return x / 2; }\nvoid "
      "main() { int one = 1;\n"
      "float diff = pow(max(dot(normalize(Normal), normalize(lightPos - FragPos)), 0), one) * halved(4 / 3) * gain;\n"
      "FragColor = vec4(diff * lightColor * material.diffuse, 1); }"}},
    {{"phong.vert",
      "attribute vec4 vPosition;\nattribute vec3 vNormal;\nvarying vec4 fColor;\nuniform vec4 diffuseProduct, "
      "lightPosition;\n"
      "uniform mat4 modelViewMatrix, projectionMatrix;\nuniform mat3 normalMatrix;\nvoid main() { vec4 p = "
      "modelViewMatrix * vPosition;\n"
      "fColor = diffuseProduct * max(dot(normalize(lightPosition.xyz - p.xyz), normalize(normalMatrix * vNormal)), "
      "0.0);\ngl_Position = projectionMatrix * p; }"},
     {"phong.frag",
      "#ifdef GL_ES\nprecision mediump float;\n#endif\nvarying vec4 fColor;\nuniform sampler2D texture;\n"
      "void main() { gl_FragColor = vec4(fColor.rgb, 1.0) * texture2D(texture, vec2(0.5)); }"}},
    {{"phong.vert",
      "#version 300 es\nin vec3 a_normal;\nin vec4 a_position;\nin vec4 a_color;\nuniform mat4 MVP, uModel, "
      "u_NormalMatrix;\nout vec3 n, p, k;\n"
      "void main() { n = mat3(u_NormalMatrix) * a_normal; p = (uModel * a_position).xyz; k = a_color.rgb; gl_Position "
      "= MVP * a_position; }"},
     {"phong.frag",
      "#version 300 es\nprecision highp float;\nin vec3 n, p, k;\nuniform vec3 Kd, u_lightWorldPosition;\nout vec4 o;\n"
      "void main() { o = vec4(k * Kd * max(dot(normalize(n), normalize(u_lightWorldPosition - p)), 0.0), 1.0); }"}},
};

TEST_F(Edited, TextbookShadersDrawWhatTheBuiltInOnesDo) {
  Scene scene = staged(
      "objects.0.model=builtin:sphere; objects.0.scale=3,2,1; objects.0.rotation=20,30,40; objects.0.position=0.5,0,0; "
      "camera.eye=2,1,4;"
      "objects.0.material.diffuse=0.9,0.6,0.3; lights.0.type=point; lights.0.position=300,400,600; "
      "objects.0.detail=96");
  const Shot builtin = shotOf(scene);
  ASSERT_LT(builtin.count(kBlack), 9000);
  for (const ShaderEdits& edits : kManners) {
    scene.shaders = edits;
    scene.probe.show = false;
    const Shot shot = shotOf(scene);
    EXPECT_THAT(shot.where([&](int x, int y) { return !same(shot.at(x, y), builtin.at(x, y), 5 * kStep); }), IsEmpty())
        << edits.at("phong.vert");
    scene.probe.show = true;
    scene.pick.vertex = 0;
    EXPECT_THAT(pixelTraceOf(scene).notes, IsEmpty());
    EXPECT_THAT(figure_->measurements().pointVariables->notes, IsEmpty());
    scene.pick.vertex = -1;
  }
}

TEST_F(Edited, AnUnknownMatrixIsToldOfAndCanBeBound) {
  const ShaderEdits edits{{"phong.vert",
                           "in vec3 where, other; uniform mat4 all; out vec3 v; void main() { v = other; gl_Position = "
                           "all * vec4(where, 1.0); }"},
                          {"phong.frag", "in vec3 v; out vec4 c; void main() { c = vec4(0, v.z, 0, 1); }"}};
  shotOf(sceneOf(edits, "bindings.other=world"));
  std::vector<std::string> warnings;
  for (const auto& input : figure_->measurements().shaderInputs)
    warnings.push_back(input.warningIn(figure_->views().frame->shaderInputs));
  EXPECT_THAT(warnings, ElementsAre(HasSubstr("set bindings.all"), "", HasSubstr("cannot be bound")));
  EXPECT_EQ(shotOf(sceneOf(edits, "probe.show=false; bindings.all=model_view_projection; bindings.other=normal"))
                .count(kGreen),
            200);
}

TEST_F(Edited, OtherUniformsTakeTheScenesValuesImagesAndClock) {
  addImage("red.png", 2, [](int, int) { return Vec4(1, 0, 0, 1); });
  addImage("blue.png", 2, [](int, int) { return Vec4(0, 0, 1, 1); });
  const std::string shader =
      "uniform float glow, uTime, k[2]; uniform vec3 tint, kd; uniform bool on; uniform ivec2 steps; uniform sampler2D "
      "noise, image;\n"
      "void main() { vec4 slot = texture(noise, vec2(0.5)), own = texture(image, vec2(0.5));\n"
      "color = slot + own + glow + uTime + k[1] + tint.x + kd.x + float(on) + float(steps.y); }";
  const glsl::ShaderTrace unset = run(shader);
  EXPECT_THAT(numbersOf(unset, "tint"), ElementsAre(1, 1, 1));
  EXPECT_THAT(numbersOf(unset, "slot"), ElementsAre(1, 1, 1, 1));
  const glsl::ShaderTrace set =
      run(shader,
          "uniforms.glow=3; uniforms.k[1]=4; uniforms.kd=0.25; uniforms.on=1; uniforms.steps=-1,2; animation.time=7;"
          "samplers.noise=packed:red.png; objects.0.material.texture=packed:blue.png");
  EXPECT_THAT(numbersOf(set, "slot"), ElementsAre(1, 0, 0, 1));
  EXPECT_THAT(numbersOf(set, "own"), ElementsAre(0, 0, 1, 1));
  EXPECT_THAT(numbersOf(set, "color"), ElementsAre(19.25, 18.25, 19.25, 20.25));
}

}  // namespace
}  // namespace pinhole
