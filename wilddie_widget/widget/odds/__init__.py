"""The queries behind the Odds tab, and behind the chances on the Roll tab."""
