import sys
from pathlib import Path

if len(sys.argv) != 3:
    sys.exit("Usage: reverse FROM TO")
data = Path(sys.argv[1]).read_bytes()
Path(sys.argv[2]).write_bytes(data[::-1])
Path("log.txt").write_text(f"{sys.argv[1]}: {len(data)} bytes\n")
print("\033[32mDone\033[0m")
