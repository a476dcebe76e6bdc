import { createPrivateKey, webcrypto } from 'node:crypto';
import { isIP } from 'node:net';

const ALGORITHM = { name: 'ECDSA', namedCurve: 'P-256', hash: 'SHA-256' };

export interface TestAuthority {
  /** Its own certificate, as PEM. */
  readonly ca: string;
  /** A certificate for a server or a client called `name`, which may be an IP address. */
  issue(name: string): Promise<{ cert: string; key: string }>;
}

/** A new certificate authority. */
export async function testAuthority(): Promise<TestAuthority> {
  const x509 = await import('@peculiar/x509');
  const newKeys = (): Promise<webcrypto.CryptoKeyPair> =>
    webcrypto.subtle.generateKey(ALGORITHM, true, ['sign', 'verify']);
  const common = { signingAlgorithm: ALGORITHM, notBefore: new Date(Date.now() - 3_600_000) };
  const keys = await newKeys();
  const extensions = [new x509.BasicConstraintsExtension(true, undefined, true)];
  const root = await x509.X509CertificateGenerator.createSelfSigned({
    ...common,
    name: 'CN=Test CA',
    keys,
    extensions,
  });
  return {
    ca: `${root.toString('pem')}\n`,
    async issue(name) {
      const { publicKey, privateKey } = await newKeys();
      const certificate = await x509.X509CertificateGenerator.create({
        ...common,
        subject: 'CN=Test',
        issuer: root.subject,
        publicKey,
        signingKey: keys.privateKey,
        extensions: [new x509.SubjectAlternativeNameExtension([{ type: isIP(name) ? 'ip' : 'dns', value: name }])],
      });
      const der = Buffer.from(await webcrypto.subtle.exportKey('pkcs8', privateKey));
      const key = createPrivateKey({ key: der, format: 'der', type: 'pkcs8' }).export({ format: 'pem', type: 'pkcs8' });
      return { cert: `${certificate.toString('pem')}\n`, key: key.toString() };
    },
  };
}
