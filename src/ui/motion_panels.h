#pragma once

#include "ui/panel_context.h"

// The controls of a model's nodes and its motion, and of the studies of picking, the arcball and Bézier curves.

namespace pinhole::ui {

// node_tree.cpp

/// The tree of the picked model's nodes, with the picked one's matrices. Nothing for a model of one node.
void nodesSection(const PanelContext& c, bool open);
/// The picked model's nodes by name. Returns false, and draws nothing, where they are too many.
bool nodeWidget(const PanelContext& c);

// motion_widgets.cpp

/// The row's label. That of a node's turn has the node's name.
std::string labelOf(const PanelContext& c, const Field& row, const std::string& key);
/// The clips of an object's model, for the key `objects.N.clip`.
void clipWidget(const PanelContext& c, const std::string& key);
/// The row for `objects.N.morphs.M.weight`, under its target's name, whether or not the list is that long yet.
void morphField(const PanelContext& c, const std::string& key);
/// How long the picked object's clip or keyframes take; 0 if it has neither.
double durationOf(const Frame& frame);
/// A slider over that time, across the line. Nothing where it is 0.
void timeSlider(const PanelContext& c);

// motion_panels.cpp

void animationSections(const PanelContext& c);
void arcballSection(const PanelContext& c);
void pickingSection(const PanelContext& c);
void bezierSection(const PanelContext& c);

}  // namespace pinhole::ui
