// Certificates and their keys are checked as they are read, since TLS would fail later and name no file.
import { createPrivateKey, X509Certificate, type KeyObject } from 'node:crypto';
import { readBlockFile } from '../text-file.ts';
import { UsageError } from '../usage-error.ts';

/** Resolves to every certificate of a file, as PEM. */
export async function readCertificates(path: string | undefined): Promise<string | undefined> {
  if (path === undefined) return undefined;
  const blocks = await readBlocks(path, 'certificate file', 'CERTIFICATE');
  try {
    return blocks.map((block) => new X509Certificate(block).toString()).join('');
  } catch {
    throw new Error(`the certificate file ${path} holds a damaged certificate`);
  }
}

/** `flags` is the start of the two flags' names, such as `--tls`. */
export async function readIdentity(
  flags: string,
  certFile: string | undefined,
  keyFile: string | undefined,
): Promise<{ cert: string; key: string } | undefined> {
  const cert = await readCertificates(certFile);
  if (cert === undefined && keyFile === undefined) return undefined;
  if (cert === undefined || keyFile === undefined) {
    throw new UsageError(`${flags}-cert-file and ${flags}-key-file go together; give both`);
  }
  const [block] = await readBlocks(keyFile, 'TLS key file', 'PRIVATE KEY');
  let key: KeyObject;
  try {
    // With no passphrase at all, OpenSSL would ask the terminal for one.
    key = createPrivateKey({ key: block, passphrase: '' });
  } catch {
    throw new Error(`the TLS key file ${keyFile} is damaged, or needs a passphrase, which is not supported`);
  }
  if (!new X509Certificate(cert).checkPrivateKey(key)) {
    throw new Error(`the TLS key file ${keyFile} is not the key of the first certificate in ${String(certFile)}`);
  }
  return { cert, key: key.export({ format: 'pem', type: 'pkcs8' }).toString() };
}

/** Without the indentation and the empty lines that pasting adds. */
async function readBlocks(path: string, what: string, label: string): Promise<string[]> {
  const text = (await readBlockFile(path, what)).replace(/\s*\n\s*/g, '\n');
  const blocks = text.match(new RegExp(`-----BEGIN [A-Z ]*${label}-----.*?(-----END [A-Z ]+-----|$)`, 'gs'));
  if (blocks === null) throw new Error(`the ${what} ${path} holds no "-----BEGIN ${label}-----"; it must be PEM`);
  return blocks;
}
