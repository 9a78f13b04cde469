#include "app/html.h"

#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "app/xml.h"
#include "scene/value.h"

namespace pinhole {

namespace {

using Kind = MarkupNode::Kind;

/// An attribute, or nothing for a name whose mark is not on show.
std::string styleOf(std::string_view name, const SymbolColors& colors) {
  const std::optional<Color> color = name.empty() ? std::nullopt : colorOf(colors, name);
  return color ? fmt::format(" style=\"color:{}\"", hexOf(Vec3(*color))) : "";
}

std::string element(std::string_view tag, std::string_view attributes, std::string_view content) {
  return fmt::format("<{0}{1}>{2}</{0}>", tag, attributes, content);
}

/// Exactly one element.
std::string mathOf(const MarkupNode& node, const SymbolColors& colors) {
  const std::string style = styleOf(node.symbol, colors);
  const SymbolColors none;
  std::vector<std::string> parts;
  parts.reserve(node.children.size());
  for (const MarkupNode& child : node.children) parts.push_back(mathOf(child, style.empty() ? colors : none));
  const std::string all = fmt::format("{}", fmt::join(parts, ""));
  const std::string text = escaped(node.text);
  switch (node.kind) {
    case Kind::variable: {
      const std::string_view letter = firstCharacterOf(node.text);
      const std::string primes = escaped(std::string_view(node.text).substr(letter.size()));
      if (primes.empty()) return element("mi", style, text);
      return element("mrow", style, element("mi", "", escaped(letter)) + element("mtext", "", primes));
    }
    case Kind::word: return element("mi", style + " mathvariant=\"normal\" class=\"word\"", text);
    case Kind::number:
    case Kind::value: return element("mn", style, text);
    case Kind::sign: return element("mo", style + " stretchy=\"false\"", text);
    case Kind::space: return "<mspace width=\".3em\"></mspace>";
    case Kind::strong: return element("mrow", style + " class=\"bold\"", all);
    case Kind::fraction: return element("mfrac", style, all);
    case Kind::root: return element("msqrt", style, all);
    case Kind::accent: return element("mover", style + " accent=\"true\"", all + element("mo", "", text));
    case Kind::scripts: {
      const auto absent = [&](int i) {
        return node.children[i].kind == Kind::group && node.children[i].children.empty();
      };
      if (absent(2)) return element("msub", style, parts[0] + parts[1]);
      return absent(1) ? element("msup", style, parts[0] + parts[2]) : element("msubsup", style, all);
    }
    case Kind::text:
    case Kind::code: return element("mtext", style, text);
    default: return element("mrow", style, all);
  }
}

std::string spansOf(const std::vector<MarkupNode>& spans, const SymbolColors& colors) {
  const SymbolColors none;
  std::string html;
  for (const MarkupNode& span : spans) {
    if (span.kind == Kind::formula) {
      html += element("math", "", mathOf(span, colors));
      continue;
    }
    const std::string style = styleOf(span.symbol, colors);
    const std::string content = escaped(span.text) + spansOf(span.children, style.empty() ? colors : none);
    const char* tag = span.kind == Kind::code       ? "code"
                      : span.kind == Kind::emphasis ? "em"
                      : span.kind == Kind::strong   ? "strong"
                                                    : nullptr;
    html += tag == nullptr && style.empty() ? content : element(tag != nullptr ? tag : "span", style, content);
  }
  return html;
}

std::string matrixOf(const std::vector<std::string>& cells, std::size_t side, std::string_view kind) {
  std::string rows;
  std::string row;
  for (std::size_t i = 0; i < cells.size(); ++i) {
    row += element("mtd", "", cells[i]);
    if ((i + 1) % side == 0) rows += element("mtr", "", std::exchange(row, {}));
  }
  return element("math", "", element("mtable", fmt::format(" class=\"{}\"", kind), rows));
}

std::string matrixOf(const Line& line, const SymbolColors& colors) {
  const Quantity& quantity = line.quantity;
  std::vector<std::string> formulas;
  formulas.reserve(line.symbols.size());
  for (const std::string& symbol : line.symbols) formulas.push_back(mathOf(parseFormula(symbol), colors));
  std::vector<std::string> numbers;
  for (const double number : quantity.numbers()) {
    numbers.push_back(element("mn", "", quantity.held ? "?" : withMinusSigns(shortNumber(number))));
  }
  return fmt::format("<p class=\"faint\">{}</p>\n<p>{}{}</p>\n",
                     line.text.empty() ? escaped(line.label) : element("math", "", mathOf(parseFormula(line.text), {})),
                     formulas.empty() ? "" : matrixOf(formulas, quantity.side(), "formulas") + " = ",
                     matrixOf(numbers, quantity.side(), "numbers"));
}

std::string plotOf(const Line& line) {
  const auto place = [](const Vec2& p) { return Vec2(16 + 220 * p.x, 106 - 100 * p.y); };
  const std::vector<double> heights = line.quantity.numbers();
  std::string points;
  for (std::size_t i = 0; heights.size() > 1 && i < heights.size(); ++i) {
    const Vec2 at = place({static_cast<double>(i) / static_cast<double>(heights.size() - 1), heights[i]});
    points += fmt::format("{:.1f},{:.1f} ", at.x, at.y);
  }
  const Vec2 marked = place(line.marker.value_or(Vec2(0)));
  return fmt::format(
      "<p class=\"faint\">{}</p>\n<svg width=\"242\" height=\"124\" font-size=\"12\">"
      "<rect x=\"16\" y=\"6\" width=\"220\" height=\"100\" fill=\"none\" stroke=\"#999\"/>"
      "<polyline points=\"{}\" fill=\"none\" stroke=\"{}\" stroke-width=\"2\"/>"
      "<circle cx=\"{:.1f}\" cy=\"{:.1f}\" r=\"{}\" fill=\"{}\"/><text y=\"14\">1</text><text y=\"106\">0</text>"
      "<text x=\"16\" y=\"120\">{}</text><text x=\"236\" y=\"120\" text-anchor=\"end\">{}</text></svg>\n",
      escaped(line.label), points, hexOf(Vec3(kLightPalette.good)), marked.x, marked.y, line.marker ? 4 : 0,
      hexOf(Vec3(kLightPalette.picked)), escaped(line.symbols.at(0)), escaped(line.symbols.at(1)));
}

std::string valueOf(const Line& line) {
  const std::string text = line.quantity.text();
  std::string html = escaped(line.quantity.numbers().empty() ? text : withMinusSigns(text));
  if (line.swatch) html += fmt::format(" <span class=\"swatch\" style=\"background:{}\"></span>", hexOf(*line.swatch));
  return html;
}

}  // namespace

std::string htmlOf(const Markup& caption, const SymbolColors& colors) {
  std::string html;
  std::string list;  // The tag of the one that is open.
  const auto beIn = [&](const std::string& tag) {
    if (tag == list) return;
    if (!list.empty()) html += "</" + list + ">\n";
    if (!tag.empty()) html += "<" + tag + ">\n";
    list = tag;
  };
  for (const MarkupNode& block : caption) {
    const bool numbered = block.kind == Kind::item && block.text.ends_with('.');
    beIn(block.kind != Kind::item ? "" : numbered ? "ol" : "ul");
    if (block.kind != Kind::item && block.children.empty()) continue;
    const std::string value =
        numbered ? fmt::format(" value=\"{}\"", escaped(block.text.substr(0, block.text.size() - 1))) : "";
    html += element(block.kind == Kind::item ? "li" : "p", value, spansOf(block.children, colors)) + '\n';
  }
  beIn("");
  return html;
}

std::string tableRowOf(std::string_view name, std::string_view label, std::string_view value,
                       const SymbolColors& colors) {
  return element("tr", "", element("th", styleOf(name, colors), escaped(label)) + element("td", "", value)) + '\n';
}

std::string htmlOf(const ReadoutInfo& info, const Readout& lines, const SymbolColors& colors) {
  std::string html = element("h3", "", escaped(info.title)) + '\n';
  std::string rows;
  const auto endTable = [&] {
    if (!rows.empty()) html += element("table", "", std::exchange(rows, {})) + '\n';
  };
  for (const Line& line : lines) {
    if (line.kind == Line::Kind::row || (line.kind == Line::Kind::plot && line.quantity.held)) {
      rows += tableRowOf(line.quantity.name, line.label, valueOf(line), colors);
      continue;
    }
    endTable();
    if (line.kind == Line::Kind::matrix) {
      html += matrixOf(line, colors);
    } else if (line.kind == Line::Kind::plot) {
      html += plotOf(line);
    } else {
      html += element("p", line.kind == Line::Kind::note ? " class=\"faint\"" : "", escaped(line.text)) + '\n';
    }
  }
  endTable();
  return element("aside", "", html) + '\n';
}

}  // namespace pinhole
