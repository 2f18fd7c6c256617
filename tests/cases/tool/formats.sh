# A report for programs is written although the run fails, and is valid for any bytes.
printf '\xc3\xa9 odd bad\n' >$'a "b\xff.txt'
probe --format=json a*.txt missing.txt || echo "exit $?"
probe --format=sarif -o report a*.txt || echo "exit $?"
sed 's/"probe","version":"[^"]*"/"probe"/' report
