"""The rules of The Battle Of…, over small integers. All of this folder is compiled."""
