#pragma once

#include "platform/base64.h"
