// The first window's place, with the figures of Windows on a 1920x1080 monitor.

#include "shell/desktop/placement.h"

#include <gmock/gmock.h>

namespace pinhole {
namespace {

constexpr WindowFrame kFrame{.left = 11, .top = 45, .right = 11, .bottom = 11};
constexpr Rect kAboveTaskbar{0, 0, 1920, 1008};

TEST(FirstWindow, At150PercentShrinksToLeaveRoomForItsFrame) {
  EXPECT_EQ(fitWindow({89, 123, 1920, 1080}, kFrame, kAboveTaskbar), (Rect{11, 45, 1898, 952}));
}

TEST(FirstWindow, At125PercentKeepsItsSizeAndIsCentred) {
  EXPECT_EQ(fitWindow({200, 230, 1600, 900}, kFrame, kAboveTaskbar), (Rect{160, 71, 1600, 900}));
  EXPECT_EQ(fitWindow({-1500, 60, 1600, 900}, kFrame, {-1920, 0, 1920, 1008}), (Rect{-1760, 71, 1600, 900}));
}

TEST(FirstWindow, ThatFitsIsLeftToTheSystem) {
  for (const Rect& place : {Rect{200, 230, 1280, 720}, Rect{0, 0, 1280, 720}}) {
    EXPECT_EQ(fitWindow(place, kFrame, kAboveTaskbar), place);
    EXPECT_EQ(fitWindow(place, kFrame, {}), place) << "with no monitor";
  }
}

}  // namespace
}  // namespace pinhole
