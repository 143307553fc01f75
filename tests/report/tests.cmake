leysim_test(report leysim_analysis)

# Debian's own Python, which is the one that has python3-selenium.
add_test(NAME test_report_browser
         COMMAND /usr/bin/python3 ${PROJECT_SOURCE_DIR}/tests/report/browser_test.py $<TARGET_FILE:leysim>)
