#pragma once

#include "homework/problem.h"

// Reading a typed number, vector or matrix, and telling whether it is near enough.

namespace pinhole {

/// A matrix's come row by row.
using Numbers = std::vector<double>;

double lengthOf(const Numbers& numbers);
Numbers scaled(Numbers numbers, double factor);

/// As many numbers as `like` has. Throws BadValue with the cause.
Numbers readNumbers(std::string_view text, const Quantity& like);

/// The pieces between semicolons and line ends, with the empty ones. It is how an answer is kept cell by cell.
std::vector<std::string> cellsOf(std::string_view text);
std::string textOfCells(const std::vector<std::string>& cells, int rowLength);

/// Whether the name is that of a quaternion which stands for a rotation, so that −q will do for q.
bool isRotationQuaternion(std::string_view name);
bool isAngle(const Quantity& quantity);

/// For each typed number, whether it is further from the wanted one than working by hand to three decimals explains.
/// Of the equivalent forms of `wanted`, the nearest counts.
std::vector<bool> entriesOff(const Numbers& typed, const Numbers& wanted, const Problem& problem, bool anyLength);

}  // namespace pinhole
