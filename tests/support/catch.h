// The one place that names Catch's headers.
#pragma once

#include <catch2/catch.hpp>
