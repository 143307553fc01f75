find_package(TBB CONFIG REQUIRED)
leysim_test(batch TBB::tbb)
