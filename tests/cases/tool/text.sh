# exit: 1
# The caret stands under the word, after tabs, wide characters and bytes that cannot be shown.
{
    printf '\xef\xbb\xbfodd\r\n\tx\tbad\r\n\xc3\xa9\xe6\x97\xa5 bad\n\033[31m\xff\0 bad\n'
    printf '%0300d bad %0300d\n' 0 0
    printf bad
} | probe
