#include "glsl/loop_guard.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

namespace pinhole::glsl {

namespace {

constexpr std::size_t kMostInlinedTokens = 60'000;  // llvmpipe may take seconds for as many.
constexpr int kDeepestCalls = 200;

/// The place of the first such sign between two places, outside brackets; `end` if there is none.
std::size_t findOutside(const Tokens& tokens, std::size_t begin, std::size_t end, std::string_view sign) {
  for (std::size_t at = begin; at < end; ++at) {
    if (tokens[at].text == sign) return at;
    if (isOneOf(tokens[at].text, "( [ {")) at = closingOf(tokens, at);
  }
  return end;
}

/// `keyword` is a `for` or a `while`. A loop that cannot be read is left for the compiler to refuse.
void guardCondition(const Tokens& tokens, Rewrite& rewrite, std::size_t keyword, const std::string& guard) {
  std::size_t begin = keyword + 2;
  std::size_t end = closingOf(tokens, keyword + 1);
  if (textAt(tokens, keyword + 1) != "(" || end == tokens.size()) return;
  if (tokens[keyword].text == "for") {
    begin = findOutside(tokens, begin, end, ";") + 1;
    if (begin > end) return;
    end = findOutside(tokens, begin, end, ";");
  }
  if (begin == end) return rewrite.before(end, guard);
  const bool declares = tokens[begin].kind == LexemeKind::word && tokens[begin + 1].kind == LexemeKind::word;
  if (declares) begin = std::min(findOutside(tokens, begin, end, "=") + 1, end);  // As in `while (bool on = f())`.
  rewrite.before(begin, guard + " && (");
  rewrite.before(end, ")");
}

/// The sizes of functions with their calls written out. Overloads count as one function.
class InlinedSizes {
 public:
  explicit InlinedSizes(const Tokens& tokens) : tokens_(tokens) {
    for (std::size_t at = 1; at < tokens.size(); ++at) {
      if (tokens[at].text != "(") continue;
      const std::size_t open = closingOf(tokens, at) + 1;
      const std::size_t name = at - 1;
      at = open - 1;
      if (textAt(tokens, open) != "{") continue;
      at = closingOf(tokens, open);
      bodies_[tokens[name].text].push_back({open, at});
    }
  }

  std::size_t of(const std::string& name, int depth) {
    std::size_t largest = 0;
    const auto found = bodies_.find(name);
    if (found == bodies_.end()) return 0;
    for (Body& body : found->second) {
      if (body.size == 0) measure(body, depth);
      largest = std::max(largest, body.size);
    }
    return largest;
  }

 private:
  struct Body {
    std::size_t begin;
    std::size_t end;
    std::size_t size = 0;
  };

  void measure(Body& body, int depth) {
    body.size = 1;  // For a call to itself.
    std::size_t size = body.end - body.begin;
    for (std::size_t at = body.begin; at < body.end; ++at) {
      if (textAt(tokens_, at + 1) != "(") continue;
      size += depth < kDeepestCalls ? of(tokens_[at].text, depth + 1) : kMostInlinedTokens;
      if (size > kMostInlinedTokens)
        throw SourceError(tokens_[at].line, "the calls here make too much code to compile");
    }
    body.size = size;
  }

  const Tokens& tokens_;
  std::map<std::string, std::vector<Body>> bodies_;
};

}  // namespace

bool guardLoops(const Tokens& tokens, Rewrite& rewrite, const std::function<bool(int line)>& needsGuard) {
  struct OpenDo {
    std::size_t at;
    int depth;
  };
  std::vector<OpenDo> open;
  int depth = 0;
  bool any = false;
  for (std::size_t at = 0; at < tokens.size(); ++at) {
    const std::string& text = tokens[at].text;
    depth += text == "{" ? 1 : text == "}" ? -1 : 0;
    if (text != "for" && text != "while" && text != "do") continue;
    const bool endsDo =
        text == "while" && !open.empty() && open.back().depth == depth && isOneOf(textAt(tokens, at - 1), "; }");
    const std::size_t start = endsDo ? open.back().at : at;
    if (endsDo) open.pop_back();
    if (text == "do") open.push_back({at, depth});
    if (text == "do" || !(needsGuard(tokens[start].line) || needsGuard(tokens[at].line))) continue;
    any = true;
    const std::string passes = fmt::format("pinhole_passes{}", start);
    rewrite.prepend(fmt::format("int {} = 0;", passes));
    // An `if` with an `else` makes one statement with the loop, wherever that stands.
    rewrite.before(start, fmt::format("if (({} = 0) != 0) {{}} else", passes));
    guardCondition(tokens, rewrite, at, fmt::format("pinhole_goOn(++{}, {})", passes, tokens[start].line));
  }
  return any;
}

void declareLoopGuard(Rewrite& rewrite) {
  rewrite.prepend(
      "uniform int pinhole_budget; int pinhole_spent = 0, pinhole_longest = 0, pinhole_stuckAt = 0;"
      "bool pinhole_goOn(int passes, int line) {"
      "  bool within = ++pinhole_spent <= pinhole_budget;"
      "  bool longest = !within && passes > pinhole_longest;"
      "  pinhole_stuckAt = longest ? line : pinhole_stuckAt;"
      "  pinhole_longest = longest ? passes : pinhole_longest;"
      "  return within;"
      "}");
}

void reportStuckFragments(const Tokens& tokens, Rewrite& rewrite) {
  for (std::size_t at = 0; at < tokens.size(); ++at) {
    if (tokens[at].text == "discard") rewrite.before(at, "if (pinhole_stuckAt != 0) {} else");
  }
  rewrite.demoteOutputs();
  rewrite.prepend("layout(location = 0) out vec4 pinhole_report;");
  rewrite.wrapMain("pinhole_guarded", "",
                   "if (pinhole_stuckAt == 0) discard;"
                   "pinhole_report = vec4((ivec3(pinhole_stuckAt) >> ivec3(0, 8, 16)) & 255, 255) / 255.0;");
}

void reportStuckVertices(Rewrite& rewrite) {
  rewrite.prepend("flat out int pinhole_report; uniform int pinhole_namesVertex;");
  rewrite.wrapMain("pinhole_guarded", "",
                   "pinhole_report = pinhole_namesVertex == 1 ? gl_VertexID : pinhole_stuckAt; gl_PointSize = 1.0;"
                   "gl_Position = vec4(0.0, 0.0, pinhole_stuckAt == 0 ? 2.0 : 0.0, 1.0);");
}

void checkInlinedSize(const Tokens& tokens) {
  InlinedSizes(tokens).of("main", 0);
}

}  // namespace pinhole::glsl
